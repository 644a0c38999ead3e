"""How far an act runs along a list: "quitar la bañera y el bidé", but not "quitar la bañera y un plato de ducha"."""

from voice.preferences.reading.reference import THINGS, noun_at, predicate_at
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, HAVE, KEEP, MENTION, REFUSE, REMOVE, WANT, WISHES, Act, Noun, Unit

_JOINTS = frozenset({"y", "o", "coma", "giro"})


def carried(passage: Passage, units: list[Unit], at: int, before: Noun, noun: Noun) -> Act | None:
    """The act that a noun takes from the head before it."""
    act = before.act
    if not noun.breaks <= _JOINTS:
        return None
    if act is WANT:
        return act
    if not noun.breaks:
        return _unpunctuated(before, noun)
    if noun.breaks == {"y"} and noun.prep == "de" and noun.role == before.role and not predicate_at(units, at + 1):
        return None if noun.fresh else act  # "Paso de domótica y de vinoteca."
    rival = noun.value in passage.vocabulary.rivals.get(before.value, ())
    if act is REFUSE:
        return (
            act
            if "o" in noun.breaks or _ends_in_ni(units, at) or (_is_refused_too(before, noun) and not rival)
            else None
        )
    if (noun.fresh and before.prep != "con") or noun.prep or "giro" in noun.breaks:
        return None
    return act if act is CHANGE or _is_there_too(passage, units, at, before, noun, rival) else None


def _unpunctuated(before: Noun, noun: Noun) -> Act | None:
    stray = before.role == "palabra" and not before.det
    if noun.prep == "con" or (noun.prep == "por" and before.role == "elemento" and not noun.det):
        covers = before.act is REMOVE and noun.role == "material"  # "Tapar el terrazo con vinílico."
        return None if stray else WANT if before.act in WISHES or covers else before.act
    if stray and before.act is REFUSE:
        return MENTION if noun.role == "elemento" and not noun.det and before.prep != "sin" else None
    inventory = before.act is HAVE and before.role == noun.role == "elemento" and noun.det and noun.det == before.det
    return (
        before.act
        if (stray and before.act is not KEEP and (noun.det or before.act is not HAVE))
        or inventory
        or (noun.definite and before.act is CHANGE)
        else None
    )


def _is_refused_too(before: Noun, noun: Noun) -> bool:
    """ "Descarto la isla y la vinoteca". A refusal is otherwise continued by "ni", and "y" turns to what is wanted."""
    by_a_verb = before.judged_by is not None and not before.judged_by.negated and before.judged_by.object is before
    same_form = (noun.definite and before.definite) or (
        by_a_verb and noun.breaks == {"y"} and not (noun.det or before.det)
    )
    alike = noun.role == before.role == "elemento" and same_form and before.prep != "sin"
    return alike and not (noun.fresh or noun.qualified or noun.prep) and "giro" not in noun.breaks


def _is_there_too(passage: Passage, units: list[Unit], at: int, before: Noun, noun: Noun, rival: bool) -> bool:
    """Whether it continues a list of what is there, stays or goes."""
    act = before.act
    if noun.role == "elemento" and not noun.definite and act in (REMOVE, HAVE, KEEP):
        # It must be something that a home has, and not what takes the other's place.
        usual = act is KEEP or noun.value in passage.vocabulary.classes["habitual"]
        if act is REMOVE and (rival or not usual):
            return False
        if usual and not noun.det and before.role in THINGS and not noun.qualified:
            return True
    both_indefinite = noun.det == before.det == "indefinido"
    if act is HAVE and before.role == "palabra" and both_indefinite:
        return not passage.is_abstract(before.term)
    alike = noun.role == before.role or (noun.definite and before.role != "estancia" and not _is_dressed(units, at))
    if act in (HAVE, MENTION) and noun.det and before.role in THINGS:
        return alike or both_indefinite
    same_form = noun.definite == before.definite and bool(noun.det) == bool(before.det)
    return alike and same_form and (noun.definite or noun.breaks != {"coma"})


def _is_dressed(units: list[Unit], at: int) -> bool:
    """Whether a material or a colour is said of this noun, which makes it a wish of its own."""
    after = noun_at(units, at + 1)
    return after is not None and after.role in ("material", "ambiente") and after.links <= {"de", "en", "coma"}


def _ends_in_ni(units: list[Unit], at: int) -> bool:
    for unit in units[at + 1 : at + 6]:
        if not isinstance(unit, Noun) or not unit.breaks <= {"coma", "ni"}:
            return False
        if "ni" in unit.breaks:
            return True
    return False
