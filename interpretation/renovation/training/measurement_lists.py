"""Marked notes made of the rows of measurement_lists.toml, each in one layout, with figures drawn at random."""

import random
import tomllib
from collections.abc import Iterator
from pathlib import Path

from interpretation.renovation.training.drills import TIPOS
from interpretation.renovation.training.frames import chosen
from interpretation.renovation.training.markup import MarkedText, parse

DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
ROWS = [(unit, key, text) for unit, jobs in DATA["rows"].items() for key, texts in jobs.items() for text in texts]
NOTES = 900
_LARGEST = {"m2": (220, 90), "ml": (60, 400), "ud": (9, 2500), "h": (40, 40)}
"""By unit, the largest quantity and the highest price."""


def _figure(largest: int, decimals: bool, chance: random.Random) -> str:
    whole = f"{round(largest ** chance.uniform(0.3 if largest > 10 else 0, 1)):,}".replace(
        ",", chance.choice([".", ""])
    )
    return (
        f"{whole},{chance.choice([0, 0, 50, chance.randrange(100)]) if largest > 10 else 0:02}" if decimals else whole
    )


def _row(layout: str, number: str, style: int, chance: random.Random) -> str:
    unit, key, text = chance.choice(ROWS)
    spelt, (most, dearest) = DATA["units"][unit][style % len(DATA["units"][unit])], _LARGEST[unit]
    quantity = _figure(most, style % 3 > 0 if unit != "ud" else "{u}" in layout, chance)
    price = _figure(dearest, chance.random() < 0.3, chance)
    return layout.format(
        n=number,
        c=f"{chance.choice('ACDEIKPRTV')}{chance.choice(['-0', '-0', '0', '.', '-1'])}{chance.randint(1, 9)}",
        u=spelt,
        d=text.replace("*", key) + chance.choice(DATA["asides"]),
        q=f"[{quantity}](#{key})",
        qu=f"[{quantity} {spelt}](#{key})",
        p=f"[{price}{' €' * (style % 2)}](#precio #{key})",
        pu=f"[{price} €](#precio #{key})/{spelt}",
        a=_figure(most * dearest // 4, True, chance),
    )


def measurement_lists() -> Iterator[MarkedText]:
    chance = random.Random(0)
    for _ in range(NOTES):
        layout, style, chapter = chance.choice(DATA["layouts"]), chance.randrange(12), chance.randint(1, 12)
        numbering = chance.choice(["{:02}.{:02}", "{:02}.{:02}", "{}.{}", "{}.{:02}", "{1}.", "{1})"])
        rows = [_row(layout, numbering.format(chapter, at + 1), style, chance) for at in range(chance.randint(2, 6))]
        text = "\\n".join(filter(None, [chance.choice(DATA["titles"]), *rows]))
        yield parse(f"{chance.choice(TIPOS)} - P N | {chosen(text, chance)}")
