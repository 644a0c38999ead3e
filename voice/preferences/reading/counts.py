"""How many of a thing are asked for."""

from voice.preferences.reading.reference import REACH, THINGS
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Act, Noun, Predicate, Unit


def count_of(passage: Passage, units: list[Unit], at: int) -> int | None:
    """The figure before it ("seis ventanas"), after it ("que son seis"), as corrected, or added up ("y otro")."""
    noun = units[at]
    assert isinstance(noun, Noun)
    count = noun.count or (noun.host.count if noun.host and noun.host.role == "palabra" and noun.prep == "de" else None)
    plural = noun.term.word.endswith("s")
    shared_out = 0
    corrected = False
    for ahead in range(at + 1, min(at + 2 * REACH, len(units))):
        unit = units[ahead]
        if isinstance(unit, Predicate):
            corrected = corrected or unit.act is Act.CORRECT or unit.cue == "no"
            continue
        if unit.role in THINGS and unit.root is unit:
            break
        if unit.sentence > noun.sentence + 1 and not (corrected or units[ahead - 1].term.role in ("no", "comentario")):
            continue
        if unit.role == "cuenta" and unit.prep in ("", "por") and not _opens_phrase(units, ahead):
            if corrected or (count is None and not shared_out and ahead <= at + 6):
                count, corrected = unit.count, False
        elif unit.role == "proforma" and unit.act in (None, Act.WANT) and not unit.old and unit.prep in ("", "con"):
            if plural and unit.article in ("uno", "una", "otro", "otra"):
                shared_out += 1
            elif unit.article in ("otro", "otra") and "y" in unit.links and not unit.fresh:
                count = (count or 1) + 1
    return count or (shared_out if shared_out > 1 else None)


def _opens_phrase(units: list[Unit], at: int) -> bool:
    """ "Dos de ellas" and "somos cuatro" count something else."""
    before = units[at - 1]
    return before.term.word in ("somos", "vivimos", "seremos", "hace", "mide")
