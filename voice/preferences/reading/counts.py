"""How many of a thing are asked for."""

from interpretation.text.inflection import declined
from voice.preferences.reading.reference import REACH, THINGS, noun_at, predicate_at
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, CORRECT, WANT, WISHES, Noun, Predicate, Unit

MOST_AFTER_A_SINGULAR = 10
""" "Mampara, dos" is a count, and "campana 60" a size."""
_NEAR = 6


def count_of(passage: Passage, units: list[Unit], at: int, thing: Noun) -> int | None:
    """The figure before it ("seis ventanas"), after it ("que son seis"), as corrected, or added up ("y otro")."""
    tally = _Tally(passage, units, at, thing)
    for ahead in range(at + 1, min(at + 2 * REACH, len(units))):
        unit = units[ahead]
        if isinstance(unit, Predicate):
            tally.corrected = tally.corrected or unit.act is CORRECT or unit.cue == "no"
        elif tally.is_recounted_by(ahead, unit):
            tally.count, tally.corrected = unit.count, False
        elif unit.role in THINGS and unit.root is unit and unit.value not in passage.vocabulary.classes["unidad"]:
            break
        elif unit.sentence <= thing.sentence + 1 or tally.corrected:
            tally.hear(ahead, unit)
    return tally.count or (tally.shared_out if tally.shared_out > 1 else None)


class _Tally:
    def __init__(self, passage: Passage, units: list[Unit], at: int, thing: Noun) -> None:
        self.passage, self.units, self.at, self.thing = passage, units, at, thing
        measure = thing.host if thing.host and thing.host.role == "palabra" and thing.prep == "de" else None
        self.plural = thing.term.word.endswith("s")
        own = thing.count if self.plural or not thing.definite else None  # "Lo de los dos bañera nueva."
        self.count = own or (measure.count if measure else None)
        self.shared_out = 0
        """How many "uno aquí y otro allá" have been named."""
        self.corrected = False

    def is_recounted_by(self, at: int, noun: Noun) -> bool:
        """ "Dos armarios, bueno, tres"; "un espejo con luz, o sea, dos espejos"."""
        if not noun.count or noun.opening is None or noun.definite or noun.prep or at > self.at + _NEAR:
            return False
        if not self._follows("recuento", noun.opening):
            return False
        after = noun_at(self.units, at + 1)
        if noun.role == "proforma":
            # "Bueno, uno en cada cuarto" and "o sea, una y otra" share them out.
            return after is None or not (after.root is noun or after.det == "otro")
        if noun.role == "cuenta":
            return after is None or not (after.count and after.breaks == {"o"})
        return noun.role != "elemento" and noun.term.word in declined(self.thing.term.word)

    def _follows(self, context: str, token: int) -> bool:
        """Whether a phrase of that context ends at this token, or at a comma before it."""
        stop = token - (self.passage.tokens[token - 1].text == ",")
        return self.passage.says(context, stop - 2, stop) == stop

    def hear(self, at: int, noun: Noun) -> None:
        if noun.role == "cuenta" and noun.prep in ("", "por"):
            if not self._counts_nothing(at, noun):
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

    def _counts_nothing(self, at: int, figure: Noun) -> bool:
        """ "Grado 4"; "isla y despensa, las dos"; "son tres ventanas, no dos"."""
        before = self.units[at - 1]
        if isinstance(before, Predicate) and before.cue == "no" and before.breaks and not figure.breaks:
            return True
        if not self.plural and (figure.definite or (figure.count or 0) > MOST_AFTER_A_SINGULAR):
            return True
        return not figure.links and self._follows("rotulo", figure.term.first)

    def _is_restated(self, at: int) -> bool:
        """ "Las ventanas, que son seis"; "eran seis puertas, pero son ocho"."""
        copula, earlier = predicate_at(self.units, at - 1), predicate_at(self.units, self.at - 1)
        if copula is None or copula.cue != "ser" or copula.negated:
            return False
        return at == self.at + 2 or (earlier is not None and earlier.cue == "era" and copula.topic is None)

    def _figure(self, at: int, figure: Noun) -> None:
        room = noun_at(self.units, at + 1)
        if self._is_restated(at) or (figure.act in WISHES and figure.governed and at <= self.at + _NEAR):
            self.count = figure.count
        elif self.count and figure.breaks == {"y"} and not figure.det and room and room.role == "estancia":
            self.count += figure.count or 0
        elif self._is_of_the_thing(at, figure) and (self.corrected or (not self.count and at <= self.at + _NEAR)):
            self.count, self.corrected = figure.count, False

    def _is_of_the_thing(self, at: int, figure: Noun) -> bool:
        """ "Somos cuatro" and "los niños tienen diez" count something else."""
        before = self.units[at - 1]
        if isinstance(before, Predicate):
            has_own_subject = before.topic is not None and before.topic.role == "palabra" and before.cue == "tener"
            return not has_own_subject and before.cue not in ("otro", "uso", "auxiliar", "estar")
        return before is self.thing or (not figure.det and (before.root is self.thing or "coma" in figure.links))

    def _one_more(self, at: int, one: Noun) -> None:
        another = one.det == "otro" and self.passage.tokens[one.term.first - 1].text != "lo"
        if self.corrected and self.count and one.count and at <= self.at + 4:
            self.count, self.corrected = 1, False
        elif one.act not in (None, WANT) or not (one.count or another):
            return
        elif self.count and self.plural and self._is_for_another_room(at, one):
            self.count += 1
        elif self.plural or (self.count or 1) > 1:
            self.shared_out += 1
        elif (
            another
            and one.breaks <= {"y", "coma"}
            and not one.after_verb
            and not one.fresh
            and self.thing.act is not CHANGE
        ):
            self.count = (self.count or 1) + 1

    def _is_for_another_room(self, at: int, one: Noun) -> bool:
        """ "Dos ventanas en el salón y una en la cocina"."""
        first, second = noun_at(self.units, at - 1), noun_at(self.units, at + 1)
        if first is None or second is None or one.breaks != {"y"} or self.shared_out:
            return False
        return first.role == second.role == "estancia" and first.root is self.thing and second.root is one
