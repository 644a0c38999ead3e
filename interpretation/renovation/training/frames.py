"""Marked texts made from the frames of frames.toml."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from interpretation.renovation.training.drills import TIPOS
from interpretation.renovation.training.markup import MarkedText, parse

DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
EACH = 45
_HEADS = {"N": "X N", "C": "X+ C"}
_CHOICE = re.compile(r"<([^<>]*)>")
_FIELD = re.compile(r"\{([a-z]+)(2?)(?:\.(\d))?\}")


def chosen(text: str, chance: random.Random) -> str:
    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), text)
    return text


def _filled(frame: str, chance: random.Random) -> MarkedText:
    rows = {name: chance.sample(table, 2) for name, table in DATA["tables"].items()}
    line = chosen(frame, chance)
    line = _FIELD.sub(lambda field: rows[field[1]][bool(field[2])][int(field[3] or 0)], line)
    if line[0].isupper():
        line = f"{chance.choice(TIPOS)} {line}"
    tipo, extent, text = line.split(" ", 2)
    return parse(f"{tipo} - {_HEADS.get(extent, f'{extent}+')} | {text}")


def framed_texts() -> Iterator[MarkedText]:
    chance = random.Random(0)
    return (_filled(frame, chance) for frame in DATA["frames"] for _ in range(EACH))
