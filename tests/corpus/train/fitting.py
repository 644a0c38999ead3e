"""Fits the model to the lessons."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from tests.corpus.train.lessons import UNKNOWN
from tests.corpus.train.model import Model
from voice.preferences.reading.weighing.clues import PARSE, WORDING

EPOCHS, BATCH, RATE, DECAY = 20, 32, 4e-3, 0.15
RAREST = 3
"""A clue from fewer texts teaches only those texts."""
SPOKEN = 0.25
"""How often a text is shown without its punctuation."""
BLIND = 0.3
"""How often it is shown without the parse and the verdict, so that its words must explain the answer alone."""
FORGOTTEN = torch.tensor([0.2, 0.15, 0.1, 0.1, *[0.05] * PARSE])
"""How often each of a word's clues is hidden, as an unknown word's are."""
NAMELESS = 0.08
"""How often both a word and its stem are."""
MISLABELLED = 0.01


class Batch(NamedTuple):
    clues: torch.Tensor
    present: torch.Tensor
    verdicts: torch.Tensor
    centres: torch.Tensor
    windows: torch.Tensor
    bearings: torch.Tensor


def numbered(example, numbers):
    scene = example.scene
    clues = np.array([numbers.get(clue, 0) for clue in scene.clues]).reshape(-1, WORDING + PARSE)
    return example._replace(scene=scene._replace(clues=clues, verdicts=[numbers.get(v, 0) for v in scene.verdicts]))


def blinded(example):
    scene = example.scene
    clues = scene.clues * (np.arange(WORDING + PARSE) < WORDING)
    return example._replace(scene=scene._replace(clues=clues, verdicts=[0] * len(scene.verdicts)))


def batch_of(scenes):
    """Short texts are padded with blanks, and short windows by repeating their last place."""
    length, width = max(len(scene.clues) for scene in scenes), max(scene.windows.shape[1] for scene in scenes)
    clues, present = np.zeros((len(scenes), length, WORDING + PARSE), int), np.zeros((len(scenes), length, 1), "f")
    candidates = []
    for row, scene in enumerate(scenes):
        clues[row, : len(scene.clues)], present[row, : len(scene.clues)] = scene.clues, 1
        offset, places = row * length, np.minimum(np.arange(width), scene.windows.shape[1] - 1)
        candidates.append(
            (scene.verdicts, scene.centres + offset, scene.windows[:, places] + offset, scene.bearings[:, places])
        )
    return Batch(*map(torch.from_numpy, (clues, present, *map(np.concatenate, zip(*candidates, strict=True)))))


def epoch_of(lessons, chance):
    """Batches of texts of about one length."""
    examples = []
    for written, spoken, tuned in lessons:
        example = spoken if chance.random() < SPOKEN else written
        examples.append(blinded(example) if tuned or chance.random() < BLIND else example)
    examples.sort(key=lambda example: len(example.scene.clues) + 8 * chance.random())
    batches = [examples[first : first + BATCH] for first in range(0, len(examples), BATCH)]
    return chance.sample(batches, len(batches))


def loss_on(model, examples):
    batch = batch_of([example.scene for example in examples])
    batch.clues.mul_(torch.rand(batch.clues.shape) > FORGOTTEN)
    batch.clues[..., :2] *= torch.rand(batch.present.shape) > NAMELESS
    answers = torch.tensor([answer for example in examples for answer in example.answers], dtype=torch.float)
    targets = answers.clamp(MISLABELLED, 1 - MISLABELLED)
    return functional.binary_cross_entropy_with_logits(
        model(batch), targets, (answers != UNKNOWN).float(), reduction="sum"
    )


def fit(lessons):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    counts = Counter(
        clue for lesson in lessons for clue in {*lesson.written.scene.clues, *lesson.written.scene.verdicts}
    )
    model = Model(["", *sorted(clue for clue, count in counts.items() if clue and count >= RAREST)])
    numbers = {clue: number for number, clue in enumerate(model.clues)}
    lessons = [(numbered(written, numbers), numbered(spoken, numbers), tuned) for written, spoken, tuned in lessons]
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=DECAY, fused=True)
    steps = -(-len(lessons) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, epochs=EPOCHS, steps_per_epoch=steps, pct_start=0.1)
    chance = random.Random(0)
    for _ in range(EPOCHS):
        for examples in epoch_of(lessons, chance):
            optimizer.zero_grad()
            loss_on(model, examples).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimizer.step()
            schedule.step()
    return model.eval(), numbers
