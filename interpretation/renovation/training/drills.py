"""Labelled texts made from the frames of drills.toml."""

import random
import re
import tomllib
from pathlib import Path
from typing import Any

DRILLS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
COUNT = 3_000
GAP = re.compile(r"\{(\w):?(\w*)\}")
FATES = {"w": "elementos", "d": "opcionales", "r": "descartados", "m": "mentioned"}
TIPOS = ("integral", "integral", "cocina", "bano", "salon", "dormitorio", "otro")


def _named(table: str, which: slice = slice(None)) -> list[tuple[str, str]]:
    return [(label, name) for label, names in DRILLS[table].items() for name in names[which]]


_BARE = _named("elements", slice(1))
THINGS = {
    "": _BARE + _named("finishes"),
    "sin": _BARE,
    "el": _named("elements", slice(1, 2)),
    "un": _named("elements", slice(2, 3)),
    "verbo": _named("verbs"),
}


def _frame(chance: random.Random) -> str:
    text, follows_a_wish = "", False
    for _ in range(chance.choice([1, 2, 2, 3])):
        sort = chance.choice(["lists", "lists", "topics", "wishes", "clauses", "clauses"])
        joints = [". ", ", ", " y "] if sort != "topics" and (sort != "lists" or follows_a_wish) else [". "]
        joint = chance.choice(joints + [" pero "] * (sort == "clauses"))
        text += joint * bool(text) + chance.choice(DRILLS[sort])
        follows_a_wish = sort in ("lists", "wishes")
    return text


def _note(expect: dict[str, Any], label: str, fate: str) -> None:
    kind, _, value = label.partition(".")
    if kind == "estructural":
        expect[kind] = fate == "w"
    elif not value and fate == "w":
        expect.setdefault(FATES[fate], {})[label] = 1
    elif not value:
        expect.setdefault(FATES[fate], []).append(label)
    elif fate == "w" and kind == "estilo":
        expect["estilos"] = [value]
    elif fate == "w":
        expect.setdefault("materiales", {})[kind] = value


def _filled(frame: str, chance: random.Random) -> dict[str, Any]:
    expect: dict[str, Any] = {}
    taken = set()

    def name(gap: re.Match[str]) -> str:
        label, words = chance.choice([thing for thing in THINGS[gap[2]] if thing[0].partition(".")[0] not in taken])
        taken.add(label.partition(".")[0])
        _note(expect, label, gap[1])
        return words

    return {"raw": {"tasteText": GAP.sub(name, frame), "tipoReforma": chance.choice(TIPOS)}, "expect": expect}


def drills() -> list[dict[str, Any]]:
    chance = random.Random(0)
    return [_filled(_frame(chance), chance) for _ in range(COUNT)]
