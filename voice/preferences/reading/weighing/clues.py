"""What the weights are shown of a candidate: the words around it, their classes, and the parse."""

from bisect import bisect_left
from operator import add

from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.reading.weighing.candidates import Candidate

Clues = dict[str, list[str]]
"""By the place where they were found. The same word weighs differently in each."""

REACH = 14
_STEM = 5
_THINGS = frozenset({"elemento", "pieza", "material", "superficie", "estructural", "objeto", "trabajo"})
_NAMELESS = _THINGS | {"estancia", "estilo", "ambiente", "cifra", "calidad", "acabado"}
"""Known by their class alone, so that a firm's own entry weighs as a starter one does."""
_CUES = frozenset({"verbo", "comentario"})
_PAUSES = frozenset({"coma", "y", "pero", "giro", "punto", "causa"})


class Surroundings:
    """One text's terms as labels, worked out once for all its candidates."""

    def __init__(self, passage: Passage, candidates: dict[str, Candidate]) -> None:
        self.vocabulary, self.candidates = passage.vocabulary, candidates
        terms = [term for term in passage.terms if term.role != "relleno"]
        self.stops = [term.stop for term in terms]
        self.roles = ["punto", *[term.role for term in terms], "punto"]
        self.words = [
            "^ ",
            *[
                (t.role.upper() if t.role in _NAMELESS else t.sense.entry.phrase if t.sense else t.word[:_STEM]) + " "
                for t in terms
            ],
            "$ ",
        ]
        self.classes = ["^ ", *[f"{t.role}.{t.value} " if t.role in _CUES else t.role + " " for t in terms], "$ "]
        self.pairs = list(map(add, self.words, self.words[1:]))
        self.tokens = [token[0] for token in passage.tokens]
        self.firsts = [0, *[term.first for term in terms], len(self.tokens), len(self.tokens)]

    def clues(self, candidate: Candidate) -> Clues:
        noun = candidate.noun
        at = bisect_left(self.stops, noun.term.stop) + 1
        at = min(at, len(self.roles) - 2)
        words, classes, pairs = self.words, self.classes, self.pairs
        clause, lead = self._bounds(at, -1)
        pause, sequel = self._bounds(at, 1)
        before, after, near = max(at - 3, 0), at + 1, at + 4
        firsts = self.firsts
        return {
            "clause before": words[clause + 1 : at],
            "clause before, classes": classes[clause + 1 : at],
            "clause before, pairs": pairs[clause:at],
            "earlier": words[lead : clause + 1],
            "earlier, classes": classes[lead : clause + 1],
            "clause after": words[after:pause],
            "clause after, classes": classes[after:pause],
            "later": words[pause:sequel],
            "later, classes": classes[pause:sequel],
            "after, pairs": pairs[at:sequel],
            "after, tokens": self.tokens[firsts[after] : firsts[sequel]],
            "before, tokens": self.tokens[firsts[clause + 1] : firsts[at]],
            "beyond": words[sequel : sequel + 5],
            "just before": [words[at - 1], "".join(words[max(at - 2, 0) : at]), "".join(words[before:at])],
            "just before, classes": [
                classes[at - 1],
                "".join(classes[max(at - 2, 0) : at]),
                "".join(classes[before:at]),
            ],
            "just after": [words[after], "".join(words[after : at + 3]), "".join(words[after:near])],
            "just after, classes": [classes[after], "".join(classes[after : at + 3]), "".join(classes[after:near])],
            "name": self._name(candidate),
            "phrase": _phrase(noun, classes[after]),
            "verdict": self._verdict(candidate),
        }

    def _bounds(self, at: int, step: int) -> tuple[int, int]:
        """Where its clause ends on one side, and where the talk turns to another thing."""
        roles, pause = self.roles, -1
        end = min(at + REACH, len(roles) - 1) if step > 0 else max(at - REACH, 0)
        for place in range(at + step, end, step):
            role = roles[place]
            if role in _PAUSES:
                pause = place if pause < 0 else pause
                if role == "punto" and step < 0:
                    return pause, place
            elif role == "elemento" or (pause >= 0 and step > 0 and role in _THINGS):
                return place if pause < 0 else pause, place
        return end if pause < 0 else pause, end

    def _name(self, candidate: Candidate) -> list[str]:
        key, noun = candidate.key, candidate.noun
        usual = "usual" if key in self.vocabulary.classes["habitual"] else "rare"
        form = f"{noun.role} {usual} {bool(noun.term.rule)}"
        name = [key, f"{key} {noun.det}", f"={noun.term.phrase}", form, f"{usual} {noun.prep} {noun.det}"]
        for other in self.candidates.values():
            side = "before" if other.noun.at < noun.at else "after"
            if other.key in self.vocabulary.rivals.get(key, ()):
                name.append(f"rival {side} {other.stance} {noun.definite}")
            if key in self.vocabulary.includes.get(other.key, ()):
                name.append(f"included {other.stance}")
        return name

    def _verdict(self, candidate: Candidate) -> list[str]:
        noun, said = candidate.noun, candidate.stance
        act = f"{noun.act or noun.root.act} {noun.governed}"
        verdict = [
            "always",
            f"{said}",
            f"{said} {act}",
            f"{said} {act} {noun.definite} {noun.closed}",
            f"{said} {noun.role} {noun.prep}",
            f"{said} {noun.det} {noun.obscure}",
            f"{said} {noun.doubted or noun.root.doubted}",
            f"{said} {noun.requested} {noun.wishful} {noun.corrects}",
        ]
        for other in candidate.nouns[-4:]:
            if other is not noun:
                verdict.append(f"{said} again {other.at > noun.at} {other.act} {other.doubted}")
        return verdict


def _phrase(noun: Noun, following: str) -> list[str]:
    head = "head" if noun.root is noun else noun.root.role
    return [
        f"{noun.prep} {noun.det} {head}",
        f"{noun.det} {noun.closed} {noun.after_verb}",
        f"{noun.fresh} {noun.old} {bool(noun.count)} {noun.qualified} {noun.owned}",
        f"{noun.det} {min(noun.breaks, default='')} {following}",
    ]
