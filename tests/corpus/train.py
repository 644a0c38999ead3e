"""Learns the reader's weights from the labelled texts. It needs `pip install scikit-learn`; the product does not.

python -m tests.corpus.train            writes weights.json, the same for the same texts, rules and lexicon
python -m tests.corpus.train --check    cross-validates, and writes nothing
"""

import argparse
import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.vocabulary import TipoReforma
from tests.corpus.score import load
from voice.preferences.reading import read_wishes
from voice.preferences.reading.weighing import BRIEF, decide
from voice.preferences.reading.weighing.candidates import candidates_in
from voice.preferences.reading.weighing.clues import Clues, Surroundings
from voice.preferences.reading.weighing.scale import UNIT, WEIGHTS, Scale
from voice.preferences.wishes import Stance

TEXTS = Path(__file__).with_name("reformas")
UNSEEN = sorted((TEXTS / "training").glob("*.jsonl"))
"""No rule was written from these, so they show how often the rules err. The `dense` ones are mostly refusals."""
TUNED = [TEXTS / "base.jsonl", *sorted(TEXTS.glob("round-[1-5].jsonl")), *sorted(TEXTS.glob("practice-*.jsonl"))]
"""The rules were mended on these, so only their words teach anything."""

LEXICON = starter_lexicon(Domain.REFORMA)
PUNCTUATION = re.compile(r"[,.;:¿?¡!()](?!\d)")
ALWAYS = ("verdict", "always")
VERDICT_SCALE = 2
"""Holds the weights of the verdict back less than those of words."""
LIGHTEST = 5
FOLDS = 4


@dataclass(frozen=True)
class Example:
    file: Path
    clues: Clues
    ruled: Stance | None
    label: Stance | None
    plain: bool
    share: float = 1.0

    def weighed(self, scale):
        return self.ruled if self.plain else decide(self.ruled, *scale.odds(self.clues))

    def blind(self, share):
        """Without the rules' verdict, the words must explain the label by themselves."""
        return replace(self, clues=self.clues | {"verdict": ["hidden"]}, share=share)


def label_of(key, expect):
    lists = {"elementos": Stance.WANTED, "opcionales": Stance.DOUBTED, "descartados": Stance.DISCARDED}
    return next((stance for name, stance in lists.items() if key in expect.get(name, ())), None)


def shown_in(text, tipo):
    """What the weights would be shown of a text."""
    shown = []

    def record(passage, units, fixtures, wishes):
        candidates = candidates_in(passage, fixtures, wishes)
        surroundings = Surroundings(passage, candidates)
        shown.extend((c, surroundings.clues(c), c.is_plain or len(units) <= BRIEF) for c in candidates.values())
        return wishes, ()

    read_wishes(text, TipoReforma(tipo), LEXICON, weigh=record)
    return shown


def examples_in(files, spoken=False):
    """`spoken` reads the written texts once more, without their punctuation."""
    for file in files:
        for case in load(file):
            written = case["raw"]["tasteText"]
            text = PUNCTUATION.sub(" ", written) if spoken else written
            if not spoken or text != written:
                for candidate, clues, plain in shown_in(text, case["raw"]["tipoReforma"]):
                    yield Example(file, clues, candidate.stance, label_of(candidate.key, case["expect"]), plain)


def lessons_from(unseen):
    return [
        *unseen,
        *(example.blind(0.5) for example in unseen),
        *(replace(example, share=0.4) for example in examples_in(UNSEEN, spoken=True)),
        *(example.blind(1.0) for example in examples_in(TUNED)),
    ]


def fit(examples, stances, freedom):
    """Each clue's weight for a label among `stances`."""
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(
        Counter(f"{place}|{clue}" for place, clues in example.clues.items() for clue in clues) for example in examples
    )
    names = [tuple(name.split("|", 1)) for name in vectorizer.feature_names_]
    # A clue from a single text comes at most three times, and teaches only that text.
    scales = [VERDICT_SCALE if place == "verdict" else 1 for place, _ in names] * (rows.getnnz(axis=0) > 3)
    rows = rows.multiply(scales).tocsr()
    rows.indices, rows.indptr = rows.indices.astype("int32"), rows.indptr.astype("int32")
    model = LogisticRegression(C=freedom, solver="liblinear", dual=True, tol=0.01, max_iter=1000, random_state=0)
    model.fit(rows, [example.label in stances for example in examples], [example.share for example in examples])
    weights = dict(zip(names, model.coef_[0] * scales, strict=True))
    weights[ALWAYS] += model.intercept_[0]
    del weights["verdict", "hidden"]
    return {name: round(weight * UNIT) for name, weight in weights.items() if abs(weight) * UNIT >= LIGHTEST}


def train(examples):
    positive = (Stance.WANTED, Stance.DOUBTED)
    asked = fit(examples, positive, 0.3)
    doubted = fit([example for example in examples if example.label in positive], [Stance.DOUBTED], 0.7)
    table = {}
    for place, clue in sorted(asked.keys() | doubted.keys()):
        table.setdefault(place, {})[clue] = [asked.get((place, clue), 0), doubted.get((place, clue), 0)]
    return table


def report(name, outcomes):
    """Over the elements that the texts name in words that the lexicon knows."""
    found = [(said, label) for said, label in outcomes if said in (Stance.WANTED, Stance.DOUBTED)]
    hits = sum(said is label for said, label in found)
    asked = sum(label in (Stance.WANTED, Stance.DOUBTED) for _, label in outcomes)
    refused = [said for said, label in outcomes if label is Stance.DISCARDED]
    print(
        f"{name}: precision {hits / len(found):.3f}, recall {hits / asked:.3f},",
        f"f1 {2 * hits / (len(found) + asked):.3f},",
        f"refused but charged {refused.count(Stance.WANTED) / len(refused):.3f}",
    )


def cross_validate(unseen, lessons):
    outcomes = []
    for fold in range(FOLDS):
        held = UNSEEN[fold::FOLDS]
        scale = Scale(train([example for example in lessons if example.file not in held]))
        outcomes += [(example, example.weighed(scale)) for example in unseen if example.file in held]
    for kind in ("usual", "dense"):
        of_kind = [(example, said) for example, said in outcomes if example.file.name.startswith(kind)]
        report(f"{kind}, rules alone", [(example.ruled, example.label) for example, _ in of_kind])
        report(f"{kind}, weighed", [(said, example.label) for example, said in of_kind])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    unseen = list(examples_in(UNSEEN))
    lessons = lessons_from(unseen)
    if check:
        cross_validate(unseen, lessons)
        return
    table = train(lessons)
    places = (f'"{place}":{json.dumps(table[place], ensure_ascii=False, separators=(",", ":"))}' for place in table)
    WEIGHTS.write_text("{\n" + ",\n".join(places) + "\n}\n", "utf-8")
    print(f"{sum(map(len, table.values()))} clues from {len(lessons)} examples")


if __name__ == "__main__":
    main()
