"""The urgency that a length of time states: "en tres semanas", "dentro de mes y medio"."""

from decimal import Decimal

from plano.budget.vocabulary import Urgencia
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.wishes import Stated

LONGEST_DAYS = {Urgencia.ALTA: 31, Urgencia.MEDIA: 200, Urgencia.BAJA: 800}
_SHORT_ANSWER = 8


def read_deadline(passage: Passage, words: list[Noun]) -> Stated[Urgencia] | None:
    days = passage.vocabulary.days
    # The quantity reader takes "dos meses y medio" whole, with the unit inside it.
    lengths = [
        (f.first, f.stop, f.noun, f.value) for f in passage.figures if f.noun and passage.tokens[f.noun].text in days
    ]
    lengths += [length for noun in words if noun.value in days and (length := _length(passage, noun))]
    found = None
    for first, stop, unit, how_many in sorted(lengths):
        total = days[passage.tokens[unit].text] * how_many
        urgencia = next((urgencia for urgencia, longest in LONGEST_DAYS.items() if total <= longest), None)
        if urgencia and (_is_a_deadline(passage, first, stop) or _is_a_date(passage, first, stop, urgencia)):
            found = Stated(urgencia, passage.cite(first, stop, "cifra.plazo"))
    return found


def _length(passage: Passage, unit: Noun) -> tuple[int, int, int, Decimal] | None:
    at = unit.term.first
    first = at if unit.opening is None else unit.opening
    if stop := passage.says("y_medio", at + 1, at + 2):
        return first, stop, at, (unit.count or 1) + Decimal("0.5")
    if unit.count == 1 and (stop := passage.says("o_dos", at + 1, at + 2)):
        return first, stop, at, Decimal(2)
    return (first, at + 1, at, Decimal(unit.count)) if unit.count else None


def _is_a_deadline(passage: Passage, first: int, stop: int) -> bool:
    lead = passage.says("plazo", first - 4, first)
    about_the_job = len(passage.tokens) <= _SHORT_ANSWER or passage.says("obra", first - 12, stop + 7)
    return lead is not None and first - 2 <= lead <= first and bool(about_the_job)


def _is_a_date(passage: Passage, first: int, stop: int, urgencia: Urgencia) -> bool:
    """ "Para dentro de dos meses" needs no word of the job. Years ahead, it more often puts one thing off."""
    lead = passage.says("fecha", first - 6, first)
    said = (lead is not None and first - 1 <= lead <= first) or passage.says("vista", stop, stop + 1) is not None
    return said and urgencia is not Urgencia.BAJA
