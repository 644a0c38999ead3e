"""The texts of texts/jobs/, whose labels are written into them. README.md has the notation."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from interpretation.renovation import heads
from interpretation.renovation.brief import Genre
from plano.budget.vocabulary import TipoReforma

_LINE = re.compile(r"(?P<tipo>\w+) \S+ (?P<extent>[WPX])(?P<tastes>\+?) (?P<genre>[NC] )?\| (?P<text>.*)")
_MARK = re.compile(r"\[([^\[\]]+)\]\(([^()]+)\)")
_LABEL = re.compile(r"([-~?+]?)([#@/=!]?)(!|\w*)")
_GENRES = {None: Genre.REQUEST, "N ": Genre.NOTE, "C ": Genre.FOLLOW_UP}
_ACTS = {"": heads.WANTED, "?": heads.DOUBTED, "-": heads.DISCARDED, "~": heads.KEPT, "+": heads.SUPPLIED}
JOB, FIGURE, ROOM, PART, TASTE, UNPRICED = "", "#", "@", "/", "=", "!"


class Label(NamedTuple):
    act: str
    sort: str
    value: str


class Mark(NamedTuple):
    start: int
    end: int
    labels: list[Label]

    def of(self, sort: str) -> list[Label]:
        return [label for label in self.labels if label.sort == sort]

    def values(self, sort: str) -> list[str]:
        return [label.value for label in self.of(sort)]


class MarkedText(NamedTuple):
    text: str
    tipo: TipoReforma
    whole: bool | None
    with_tastes: bool
    marks: list[Mark]
    genre: Genre


def parse(line: str) -> MarkedText:
    head = _LINE.fullmatch(line)
    if head is None:
        raise ValueError(f"Not a marked text: {line!r}")
    text, marks = "", []
    pieces = _MARK.split(head["text"].replace("\\n", "\n"))
    for before, words, labels in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += before + words
        found = [Label(_ACTS[act], sort, value) for act, sort, value in _LABEL.findall(labels) if sort or value]
        marks.append(Mark(len(text) - len(words), len(text), found))
    whole = {"W": True, "P": False}.get(head["extent"])
    tipo, genre = TipoReforma(head["tipo"]), _GENRES[head["genre"]]
    return MarkedText(text + pieces[-1], tipo, whole, bool(head["tastes"]), marks, genre)


def marked_texts(path: Path) -> Iterator[MarkedText]:
    return (parse(line) for line in path.read_text("utf-8").splitlines() if line.strip())
