"""All the training texts, as examples."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.starter import kinds, starter_lexicon
from interpretation.renovation import heads
from interpretation.renovation.brief import Genre
from interpretation.renovation.terms import Passage
from interpretation.renovation.training import from_facts, markup
from interpretation.renovation.training.compounds import compounds
from interpretation.renovation.training.drills import drills
from interpretation.renovation.training.frames import framed_texts
from interpretation.renovation.training.from_marks import example_from_marks, terms_in
from interpretation.renovation.training.measurement_lists import measurement_lists
from interpretation.renovation.training.targets import Anchors, Example
from interpretation.renovation.vocabulary import Vocabulary

TEXTS = Path(__file__).with_name("texts")
BORROWED = 8
"""One request in this many is shown as a text of another genre."""
_PAUSE = re.compile(r"[.,;:!?¡¿()\n](?!\d)")


def text_files() -> list[Path]:
    return sorted(path for path in TEXTS.rglob("*") if path.suffix in (".txt", ".jsonl"))


def trained_against() -> dict[str, str]:
    """Digests of what the weights depend on. The names that a firm can teach are no part of it."""
    grammar = Lexicon.of(e for e in starter_lexicon(Domain.REFORMA).entries if kinds(Domain.REFORMA)[e.kind].grammar)
    files = [*text_files(), *sorted(TEXTS.parent.glob("*.toml"))]
    texts = hashlib.sha256(b"".join(path.read_bytes() for path in files))
    return {"grammar": grammar.version, "texts": texts.hexdigest()[:12]}


def as_spoken(text: str) -> str:
    """The text as dictation writes it. Each character keeps its place, and so do the marks."""
    return _PAUSE.sub(" ", text).lower()


def _cases() -> list[dict[str, Any]]:
    lines = (line for path in text_files() if path.suffix == ".jsonl" for line in path.read_text("utf-8").split("\n"))
    return [json.loads(line) for line in lines if line.strip()]


def _marked() -> list[markup.MarkedText]:
    return [text for path in text_files() if path.suffix == ".txt" for text in markup.marked_texts(path)]


def training_texts() -> list[str]:
    return [text.text for text in _marked()] + [case["raw"].get("tasteText", "") for case in _cases()]


def _shown_as(text: markup.MarkedText, number: int) -> Genre:
    """A firm pastes its customer's message for a note, and a customer repeats a request in a call."""
    if text.genre is not Genre.REQUEST or number % BORROWED:
        return text.genre
    if text.with_tastes:
        return Genre.FOLLOW_UP
    return Genre.REQUEST if any(heads.AREA in mark.values(markup.FIGURE) for mark in text.marks) else Genre.NOTE


def load_examples() -> tuple[list[tuple[Example, Example]], list[str]]:
    """Each text as written and as spoken, and the keys of the jobs."""
    vocabulary = starter_lexicon(Domain.REFORMA).derive(Vocabulary)
    marked, cases = [*_marked(), *framed_texts(), *measurement_lists()], _cases() + drills()
    marked = [*marked, *compounds(marked)]
    texts = [text.text for text in marked] + [case["raw"].get("tasteText", "") for case in cases]
    genres = [*(_shown_as(text, number) for number, text in enumerate(marked)), *[Genre.REQUEST] * len(cases)]
    passages = [
        (Passage(text, vocabulary, genre), Passage(as_spoken(text), vocabulary, genre))
        for text, genre in zip(texts, genres, strict=True)
    ]
    of_marked, of_cases = passages[: len(marked)], passages[len(marked) :]

    in_marks = Anchors(written for written, _ in of_marked)
    for text, (written, _) in zip(marked, of_marked, strict=True):
        for mark in text.marks:
            for key in mark.values(markup.JOB):
                in_marks.note(key, (written.terms[at] for at in terms_in(written, mark)))
    in_cases, labels = Anchors(written for written, _ in of_cases), set[str]()
    for case, (written, _) in zip(cases, of_cases, strict=True):
        for label in from_facts.labelled_jobs(case["expect"]):
            labels.add(label)
            if not from_facts.named_terms(written, label):
                in_cases.note(label, written.terms)

    jobs = sorted({key for text in marked for mark in text.marks for key in mark.values(markup.JOB)})
    unlabelled = from_facts.unlabelled_jobs(jobs, labels)
    examples = [
        (example_from_marks(text, written, in_marks), example_from_marks(text, spoken, in_marks))
        for text, (written, spoken) in zip(marked, of_marked, strict=True)
    ] + [
        (
            from_facts.example_from_facts(case, written, in_cases, unlabelled),
            from_facts.example_from_facts(case, spoken, in_cases, unlabelled),
        )
        for case, (written, spoken) in zip(cases, of_cases, strict=True)
    ]
    return [pair for pair in examples if pair[1].passage.terms], jobs
