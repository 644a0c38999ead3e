"""Fits the model to the examples."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from interpretation.renovation.brief import Genre
from interpretation.renovation.features import SLOTS
from interpretation.renovation.training.encoding import UNKNOWN, Encoded, Encoder
from interpretation.renovation.training.model import Model
from interpretation.renovation.training.muon import Muon

logger = logging.getLogger(__name__)

TERMS_A_BATCH, DECAY = 2000, 0.15
SPOKEN = 0.2
"""How often a text is shown as dictation writes it."""
FACTS_SHOWN = 0.8
"""The share of the texts labelled as a whole that an epoch shows: they are long, and teach less for their length."""
JOINED = 0.15
"""How often a request for some works is shown with another after it, as people ask for several."""
JOINED_TERMS = {Genre.REQUEST: 18, Genre.NOTE: 30}
"""The longest that is put after a request, and after a note."""
HIDDEN_SLOTS = torch.tensor([0.15, 0.15, 0.05, 0.1, 0.02, 0.08, 0.3, 0.1, 0.3, 0.3, 0.02])
"""How often each of a term's features is hidden."""
UNKNOWN_WORD, UNKNOWN_NAME = 0.1, 0.025
"""How often a term's words are all hidden, as a new entry's are; and its value with them, as a firm's own job's is."""
UNLABELLED_WEIGHT = 0.1
"""Texts that are labelled as a whole do not say what is por valorar, and few of them have any."""
_WORDS, _VALUES = SLOTS.index("value"), [SLOTS.index(slot) for slot in ("value", "verb", "neighbour")]


def _joined(first: Encoded, second: Encoded) -> Encoded:
    pairs = second.pairs.copy()
    pairs[:, :2] += len(first.allowed)
    parts = zip(first[:4], (second.ids[1:], second.allowed, pairs, second.linked), strict=True)
    ids, allowed, pairs, linked = map(np.concatenate, parts)
    return first._replace(ids=ids, allowed=allowed, pairs=pairs, linked=linked)


def _epoch(examples: Sequence[tuple[Encoded, Encoded]], chance: random.Random) -> list[list[Encoded]]:
    """Batches of texts of one length, which need no padding."""
    partial, by_length = defaultdict(list), defaultdict(list)
    for written, _ in examples:
        if written.complete and not written.whole and len(written.ids) < JOINED_TERMS.get(written.genre, 0):
            partial[written.genre].append(written)
    # There are far fewer notes than requests, so each is shown twice.
    shown = [*examples, *(pair for pair in examples if pair[0].genre is Genre.NOTE)]
    for written, spoken in chance.sample(shown, len(shown)):
        if not written.complete and chance.random() > FACTS_SHOWN:
            continue
        example = spoken if chance.random() < SPOKEN else written
        if example.complete and not example.whole and partial[example.genre] and chance.random() < JOINED:
            example = _joined(example, chance.choice(partial[example.genre]))
        by_length[len(example.ids)].append(example)
    batches = []
    for length, texts in by_length.items():
        count = -(-len(texts) * length // TERMS_A_BATCH)
        batches += [texts[first::count] for first in range(min(count, len(texts)))]
    return chance.sample(batches, len(batches))


def _loss(model: Model, batch: Sequence[Encoded], masks: dict[str, Tensor]) -> Tensor:
    ids = torch.from_numpy(np.stack([example.ids for example in batch]))
    ids *= torch.rand(ids.shape) > HIDDEN_SLOTS
    draw = torch.rand(*ids.shape[:2], 1)
    ids[..., :_WORDS] *= draw > UNKNOWN_WORD
    ids[..., _VALUES] *= draw > UNKNOWN_NAME
    pairs = np.concatenate([np.insert(example.pairs, 0, row, axis=1) for row, example in enumerate(batch)])
    logits, whole, links = model(ids, torch.from_numpy(pairs))

    linked = torch.from_numpy(np.concatenate([example.linked for example in batch]))
    extents = torch.tensor([example.whole for example in batch], dtype=torch.float)
    loss = functional.binary_cross_entropy_with_logits(links, linked, reduction="sum")
    loss += functional.binary_cross_entropy_with_logits(
        whole, extents.clamp(0.01, 0.99), (extents != UNKNOWN).float(), reduction="sum"
    )
    allowed = torch.from_numpy(np.stack([example.allowed for example in batch]))
    weights = torch.tensor([1 if example.complete else UNLABELLED_WEIGHT for example in batch])
    by_head = logits.split([mask.shape[1] for mask in masks.values()], 2)
    for (head, mask), scores, sets in zip(masks.items(), by_head, allowed.unbind(2), strict=True):
        # The likelihood of all the classes that the labels allow, taken together.
        texts, terms = sets.nonzero(as_tuple=True)
        scores = scores[texts, terms]
        losses = scores.logsumexp(1) - (scores + mask[sets[texts, terms]]).logsumexp(1)
        loss += (losses * weights[texts] * 0.5 if head == "unpriced" else losses).sum()
    return loss / TERMS_A_BATCH


def fit(model: Model, examples: Sequence[tuple[Encoded, Encoded]], encoder: Encoder, epochs: int, rate: float) -> None:
    torch.set_flush_denormal(True)
    chance = random.Random(torch.initial_seed())
    masks = {
        head: torch.from_numpy(np.where(mask, 0, -1e4)).float()
        for head, mask in zip(encoder.heads, encoder.masks(), strict=True)
    }
    matrices = {
        id(weights): weights
        for layer in (*model.lstms, model.hidden)
        for weights in layer.parameters()
        if weights.ndim == 2
    }
    others = [weights for weights in model.parameters() if id(weights) not in matrices]
    optimizers = [
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=DECAY, fused=True),
        Muon(matrices.values(), weight_decay=DECAY),
    ]
    for epoch in range(epochs):
        batches, total = _epoch(examples, chance), 0.0
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            model.zero_grad()
            loss = _loss(model, batch, masks)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 0.5, foreach=True)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = rate * min(done / 0.02, 1, (1 - done) / 0.8)
                optimizer.step()
            total += loss.item()
        logger.info("Epoch %d of %d: loss %.4f", epoch + 1, epochs, total / len(batches))
