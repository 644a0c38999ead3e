"""Labelled texts made from the frames of drills.toml."""

import random
import re
import tomllib
from pathlib import Path

DRILLS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
FILLINGS = 16
GAP = re.compile(r"\{(\w):?(\w*)\}")
FATES = {"w": "elementos", "d": "opcionales", "r": "descartados", "m": "mentioned"}
ARTICLES = ("", "el", "un")


def filled(frame, chance):
    """A drill labels its elements alone."""
    things, expect = chance.sample(list(DRILLS["things"].items()), frame.count("{")), {"drill": True}

    def name(gap):
        key, names = things.pop()
        expect.setdefault(FATES[gap[1]], []).append(key)
        return names[ARTICLES.index(gap[2])]

    return GAP.sub(name, frame), expect


def drills(tipos):
    chance = random.Random(0)
    for frame in DRILLS["frames"] * FILLINGS:
        text, expect = filled(frame, chance)
        yield text, chance.choice(tipos), expect
