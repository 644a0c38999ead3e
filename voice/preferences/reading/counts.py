"""How many of a thing are asked for."""

from voice.preferences.reading.reference import REACH, THINGS, noun_at
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, CORRECT, WANT, WISHES, Noun, Predicate, Unit


def count_of(passage: Passage, units: list[Unit], at: int, thing: Noun) -> int | None:
    """The figure before it ("seis ventanas"), after it ("que son seis"), as corrected, or added up ("y otro")."""
    tally = _Tally(passage, units, at, thing)
    for ahead in range(at + 1, min(at + 2 * REACH, len(units))):
        unit = units[ahead]
        if isinstance(unit, Predicate):
            tally.corrected = tally.corrected or unit.act is CORRECT or unit.cue == "no"
        elif unit.role in THINGS and unit.root is unit and unit.value not in passage.vocabulary.classes["unidad"]:
            break
        elif unit.sentence <= thing.sentence + 1 or tally.corrected:
            tally.hear(ahead, unit)
    return tally.count or (tally.shared_out if tally.shared_out > 1 else None)


class _Tally:
    def __init__(self, passage: Passage, units: list[Unit], at: int, thing: Noun) -> None:
        self.passage, self.units, self.at, self.thing = passage, units, at, thing
        measure = thing.host if thing.host and thing.host.role == "palabra" and thing.prep == "de" else None
        self.count = thing.count or (measure.count if measure else None)
        self.shared_out = 0
        """How many "uno aquí y otro allá" have been named."""
        self.corrected = False

    def hear(self, at: int, noun: Noun) -> None:
        if noun.role == "cuenta" and noun.prep in ("", "por"):
            self._figure(at, noun)
        elif noun.role == "proforma" and not noun.old and noun.prep in ("", "con"):
            self._one_more(at, noun)
        elif (
            noun.role == "pieza"
            and noun.count
            and not self.count
            and noun.value in self.passage.vocabulary.classes["unidad"]
        ):
            self.count = noun.count
        elif noun.role == "estancia" and noun.count and (self.count or 1) == 1 and at <= self.at + 5:
            # "Uno en cada uno de los tres dormitorios."
            each = self.passage.says("cada", self.thing.term.stop, noun.term.first)
            self.count = noun.count if each else self.count

    def _figure(self, at: int, figure: Noun) -> None:
        room = noun_at(self.units, at + 1)
        before = self.units[at - 1]
        restated = isinstance(before, Predicate) and before.cue == "ser" and at == self.at + 2
        if restated or (figure.act in WISHES and figure.governed and at <= self.at + 6):
            self.count = figure.count
        elif self.count and figure.breaks == {"y"} and not figure.det and room and room.role == "estancia":
            self.count += figure.count or 0
        elif self._is_of_the_thing(at, figure) and (self.corrected or (not self.count and at <= self.at + 6)):
            self.count, self.corrected = figure.count, False

    def _is_of_the_thing(self, at: int, figure: Noun) -> bool:
        """ "Somos cuatro" counts something else."""
        before = self.units[at - 1]
        if isinstance(before, Predicate):
            return before.cue not in ("otro", "uso", "auxiliar", "estar")
        return before is self.thing or (not figure.det and (before.root is self.thing or "coma" in figure.links))

    def _one_more(self, at: int, one: Noun) -> None:
        another = one.det == "otro"
        if self.corrected and self.count and one.count and at <= self.at + 4:
            self.count, self.corrected = 1, False
        elif one.act not in (None, WANT) or not (one.count or another):
            return
        elif self.thing.term.word.endswith("s") or (self.count or 1) > 1:
            self.shared_out += 1
        elif (
            another
            and one.breaks <= {"y", "coma"}
            and not one.after_verb
            and not one.fresh
            and self.thing.act is not CHANGE
        ):
            self.count = (self.count or 1) + 1
