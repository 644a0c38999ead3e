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
_NAMELESS = {
    role: role.upper() + " " for role in (*_THINGS, "estancia", "estilo", "ambiente", "cifra", "calidad", "acabado")
}
"""Known by their class alone, so that a firm's own entry weighs as a starter one does."""
_CUES = frozenset({"verbo", "comentario"})
_PAUSES = frozenset({"coma", "y", "pero", "giro", "punto", "causa"})
_LISTED = frozenset({"elemento", "pieza"})
_LISTING = frozenset({"coma", "y", "ni", "o", "definido", "indefinido"})
_DENIALS = frozenset({"no", "ni", "sin", "tampoco", "comentario.nada", "comentario.hecho"}).union(
    f"{role}.{value}" for role in _CUES for value in ("rechazo", "quitar", "conservar")
)


class Surroundings:
    """One text's terms as labels, worked out once for all its candidates."""

    def __init__(self, passage: Passage, candidates: dict[str, Candidate]) -> None:
        self.vocabulary, self.candidates = passage.vocabulary, candidates
        stops, roles, words, classes = [-1], ["punto"], ["^ "], ["^"]
        for term in passage.terms:
            role = term.role
            if role != "relleno":
                stops.append(term.stop)
                roles.append(role)
                words.append(
                    _NAMELESS.get(role) or (term.sense.entry.phrase if term.sense else term.word[:_STEM]) + " "
                )
                classes.append(f"{role}.{term.value}" if role in _CUES else role)
        roles.append("punto")
        words.append("$ ")
        self.stops, self.roles, self.words, self.classes = stops, roles, words, [*classes, "$"]
        self.pairs = list(map(add, words, words[1:]))

    def clues(self, candidate: Candidate) -> Clues:
        noun, words, classes, pairs = candidate.noun, self.words, self.classes, self.pairs
        at = min(bisect_left(self.stops, noun.term.stop), len(words) - 2)
        clause, lead = self._bounds(at, -1)
        pause, sequel = self._bounds(at, 1)
        last = self._end_of_list(at)
        close = self._bounds(last, 1)[0] if last > at else at
        before, after, later = classes[clause + 1 : at], classes[at + 1 : pause], classes[pause:sequel]
        return {
            "clause before": words[clause + 1 : at],
            "clause before, classes": before,
            "clause before, pairs": pairs[clause:at],
            "earlier": words[lead : clause + 1],
            "clause after": words[at + 1 : pause],
            "clause after, classes": after,
            "later": words[pause:sequel],
            "later, classes": later,
            "after, pairs": pairs[at:sequel],
            "after a definite, classes": after + later if noun.definite else [],
            "after its list": words[last + 1 : close] + classes[last + 1 : close],
            "denials": [
                f"{side} {noun.det}"
                for side, labels in (("before", before), ("after", after), ("later", later))
                if not _DENIALS.isdisjoint(labels)
            ],
            "name": self._name(candidate),
            "neighbours": self._neighbours(candidate, listed=last > at),
            "phrase": _phrase(noun, classes[at + 1]),
            "verdict": _verdict(candidate),
        }

    def _end_of_list(self, at: int) -> int:
        """The last of the things that it is listed with: what is said of them all comes after that one."""
        roles, end = self.roles, at
        for place in range(at + 1, at + REACH):
            if roles[place] in _LISTED:
                end = place
            elif roles[place] not in _LISTING:
                break
        return end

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
        form = f"{noun.role} {usual} {'compound' if noun.term.rule else 'simple'}"
        return [key, f"{key} {noun.det}", f"={noun.term.phrase}", form, f"{usual} {noun.prep} {noun.det}"]

    def _neighbours(self, candidate: Candidate, *, listed: bool) -> list[str]:
        """What the rules made of its rivals, of the keys that include it, and of the things beside it."""
        key, noun, found = candidate.key, candidate.noun, []
        rivals, includes = self.vocabulary.rivals.get(key, ()), self.vocabulary.includes
        for other in self.candidates.values():
            gap = other.noun.at - noun.at
            side = "before" if gap < 0 else "after"
            if other.key in rivals:
                found.append(f"rival {side} {other.stance} {noun.definite}")
            if other.key in includes and key in includes[other.key]:
                found.append(f"included {other.stance}")
            if 0 < abs(gap) <= 2 and other.noun.sentence == noun.sentence:
                found.append(f"{side} {other.stance} {other.noun.definite} {noun.definite} {listed}")
        return found


def _verdict(candidate: Candidate) -> list[str]:
    noun, said = candidate.noun, candidate.stance or "dropped"
    act = f"{said} {noun.act or noun.root.act} {noun.governed}"
    verdict = [
        "always",
        f"{said}",
        act,
        f"{act} {noun.definite} {noun.closed}",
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
