"""The network of ../network.py, in PyTorch."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from interpretation.renovation.features import PAIR_FEATURES
from interpretation.renovation.network import LAYERS, Network

EMBEDDING, STATE, HIDDEN, LINK = 96, 96, 192, 64
DROPOUT, RARE = 0.2, -1.0
_LINEAR = ("hidden", "logits", "whole", "source", "target", "link")
_GATE_ORDER, _GATE_SCALE = [0, 1, 3, 2], torch.tensor([0.5, 0.5, 0.5, 1])[:, None, None]


class Model(nn.Module):
    def __init__(self, features: int, classes: int) -> None:
        """The first feature stands for all that are unknown."""
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, EMBEDDING, mode="sum", padding_idx=0)
        self.embedding.weight.data *= 0.15
        sizes = [EMBEDDING, *[2 * STATE] * (LAYERS - 1)]
        self.lstms = nn.ModuleList(nn.LSTM(size, STATE, batch_first=True, bidirectional=True) for size in sizes)
        self.hidden = nn.Linear(2 * STATE + EMBEDDING, HIDDEN)
        self.logits, self.whole = nn.Linear(HIDDEN, classes), nn.Linear(HIDDEN, 1)
        self.source, self.target = (nn.Linear(2 * STATE, LINK, bias=False) for _ in range(2))
        self.pair, self.link = nn.EmbeddingBag(PAIR_FEATURES, LINK, mode="sum"), nn.Linear(LINK, 1)
        self.pair.weight.data *= 0.2

    def _dropped(self, values: Tensor) -> Tensor:
        """Dropout of the same units all along a text, which is also much quicker to draw."""
        return values * functional.dropout(torch.ones_like(values[:, :1]), DROPOUT, self.training)

    def forward(self, ids: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`ids` are texts of one length. A pair is a text, two of its terms, and their features."""
        states = embedded = self._dropped(self.embedding(ids.flatten(0, 1)).unflatten(0, ids.shape[:2]))
        for lstm in self.lstms:
            states = self._dropped(lstm(states)[0])
        hidden = self.hidden(torch.cat([states, embedded], 2)).relu()
        text, source, target = pairs[:, :3].T
        joined = self.source(states[text, source + 1]) + self.target(states[text, target + 1]) + self.pair(pairs[:, 3:])
        return self.logits(hidden[:, 1:]), self.whole(hidden.amax(1))[:, 0], self.link(joined.relu())[:, 0]

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as `Network` takes them."""
        tensors = {"embedding": self.embedding.weight, "pair": self.pair.weight}
        for name in _LINEAR:
            linear = getattr(self, name)
            tensors |= {name: linear.weight.T} | ({} if linear.bias is None else {f"{name}_bias": linear.bias})
        for layer, lstm in enumerate(self.lstms):
            inputs, recurrent, *biases = (
                [_gates(part) for part in both] for both in zip(*lstm.all_weights, strict=True)
            )
            tensors[f"input{layer}"], tensors[f"recurrent{layer}"] = torch.cat(inputs, 1), torch.stack(recurrent)
            tensors[f"bias{layer}"] = torch.cat(biases[0], 1) + torch.cat(biases[1], 1)
        return {name: np.ascontiguousarray(tensor.detach().numpy(), np.float16) for name, tensor in tensors.items()}

    def start_from(self, network: Network, features: list[str], heads: Mapping[str, Sequence[str]]) -> None:
        """The inverse of `arrays`. A feature that those weights lack starts as an unknown one, and a class as rare."""
        saved = {name: torch.from_numpy(array) for name, array in network.weights.items()}
        rows = {feature: row for row, feature in enumerate(network.record["features"])}
        embedding = torch.from_numpy(network.embedding).float()
        self.embedding.weight.data = embedding[[rows.get(feature, 0) for feature in features]]
        self.pair.weight.data = saved["pair"]
        known = {answer: column for column, answer in enumerate(_answers(network.heads))}
        columns = [known.get(answer, -1) for answer in _answers(heads)]
        saved["logits"] = functional.pad(saved["logits"], (0, 1))[:, columns]
        saved["logits_bias"] = functional.pad(saved["logits_bias"], (0, 1), value=RARE)[columns]
        for name in _LINEAR:
            linear = getattr(self, name)
            linear.weight.data = saved[name].T.contiguous()
            if linear.bias is not None:
                linear.bias.data = saved[f"{name}_bias"]
        for layer, lstm in enumerate(self.lstms):
            biases = saved[f"bias{layer}"] / 2
            parts = saved[f"input{layer}"].chunk(2, 1), saved[f"recurrent{layer}"], *[biases.chunk(2, 1)] * 2
            for direction, own in enumerate(lstm.all_weights):
                for weights, part in zip(own, parts, strict=True):
                    gates = (part[direction].T.reshape(4, STATE, -1) / _GATE_SCALE)[_GATE_ORDER]
                    weights.data.copy_(gates.reshape(weights.shape))


def _answers(heads: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    return [(head, name) for head, classes in heads.items() for name in classes]


def _gates(weights: Tensor) -> Tensor:
    """An LSTM's weights, with the gates in the order and at the scale that `network._lstm` expects."""
    return (weights.reshape(4, STATE, -1)[_GATE_ORDER] * _GATE_SCALE).flatten(0, 1).T
