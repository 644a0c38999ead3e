"""The network of voice/preferences/reading/weighing/network.py, in PyTorch."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from voice.preferences.reading.weighing.clues import BEARINGS
from voice.preferences.reading.weighing.network import STRIDES, Odds

SIZE, HIDDEN = 64, 96
DROPOUT = 0.2


def summed(numbers, table):
    bags = functional.embedding_bag(numbers.flatten(0, 1), table.weight, mode="sum", padding_idx=table.padding_idx)
    return bags.unflatten(0, numbers.shape[:2])


class Model(nn.Module):
    def __init__(self, clues):
        """The first clue stands for all that are unknown."""
        super().__init__()
        self.clues = clues
        self.meaning = nn.Embedding(len(clues), SIZE, padding_idx=0)
        self.bearing = nn.Embedding(BEARINGS, SIZE)
        self.meaning.weight.data *= 0.1
        self.bearing.weight.data *= 0.3
        self.context = nn.ModuleList(nn.Linear(3 * SIZE, SIZE) for _ in STRIDES)
        self.query, self.sign = nn.Linear(SIZE, SIZE, bias=False), nn.Linear(SIZE, SIZE, bias=False)
        self.hidden, self.odds = nn.Linear(3 * SIZE, HIDDEN), nn.Linear(HIDDEN, len(Odds._fields))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, batch):
        words = self.dropout(summed(batch.clues, self.meaning)) * batch.present
        for stride, layer in zip(STRIDES, self.context, strict=True):
            padded = functional.pad(words, (0, 0, stride, stride))
            around = torch.cat([padded[:, : -2 * stride], words, padded[:, 2 * stride :]], 2)
            words = (words + layer(around).relu()) * batch.present
        words = self.dropout(words).flatten(0, 1)
        own = words[batch.centres]
        heard = functional.embedding(batch.windows, words) + summed(batch.bearings, self.bearing)
        signs = self.sign((heard + self.query(own)[:, None]).relu()).amax(1)
        case = torch.cat([signs, own, self.meaning(batch.verdicts)], 1)
        return self.odds(self.hidden(self.dropout(case)).relu())

    def weights(self):
        """As `Network` takes them."""
        tensors = {
            "meaning": self.meaning.weight,
            "bearing": self.bearing.weight,
            "context": torch.stack([layer.weight.T.reshape(3, SIZE, SIZE) for layer in self.context]),
            "context_bias": torch.stack([layer.bias for layer in self.context]),
            **{name: getattr(self, name).weight.T for name in ("query", "sign", "hidden", "odds")},
            **{f"{name}_bias": getattr(self, name).bias for name in ("hidden", "odds")},
        }
        arrays = {name: np.ascontiguousarray(tensor.detach().numpy(), np.float16) for name, tensor in tensors.items()}
        return arrays | {"clues": np.frombuffer("\0".join(self.clues).encode(), np.uint8)}
