"""Labelled texts made from the frames of drills.toml."""

import random
import re
import tomllib
from pathlib import Path

DRILLS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
COUNT = 4_000
GAP = re.compile(r"\{(\w):?(\w*)\}")
FATES = {"w": "elementos", "d": "opcionales", "r": "descartados", "m": "mentioned"}


def named(table, which=slice(None)):
    return [(label, name) for label, names in DRILLS[table].items() for name in names[which]]


BARE = named("elements", slice(1))
THINGS = {
    "": BARE + named("finishes"),
    "sin": BARE,
    "el": named("elements", slice(1, 2)),
    "un": named("elements", slice(2, 3)),
    "verbo": named("verbs"),
}


def frame_of(chance):
    text, follows_a_wish = "", False
    for _ in range(chance.choice([1, 2, 2, 3])):
        sort = chance.choice(["lists", "lists", "topics", "wishes", "clauses", "clauses"])
        joints = [". ", ", ", " y "] if sort != "topics" and (sort != "lists" or follows_a_wish) else [". "]
        joint = chance.choice(joints + [" pero "] * (sort == "clauses"))
        text += joint * bool(text) + chance.choice(DRILLS[sort])
        follows_a_wish = sort in ("lists", "wishes")
    return text


def note(expect, label, fate):
    kind, _, value = label.partition(".")
    if kind == "estructural":
        expect[kind] = fate == "w"
    elif not value:
        expect.setdefault(FATES[fate], []).append(label)
    elif fate == "w" and kind == "estilo":
        expect["estilos"] = [value]
    elif fate == "w":
        expect.setdefault("materiales", {})[kind] = value


def filled(frame, chance):
    expect, taken = {}, set()

    def name(gap):
        label, words = chance.choice([thing for thing in THINGS[gap[2]] if thing[0].partition(".")[0] not in taken])
        taken.add(label.partition(".")[0])
        note(expect, label, gap[1])
        return words

    return GAP.sub(name, frame), expect


def drills(tipos):
    chance = random.Random(0)
    for _ in range(COUNT):
        text, expect = filled(frame_of(chance), chance)
        yield text, chance.choice(tipos), expect
