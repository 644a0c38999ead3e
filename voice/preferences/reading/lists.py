"""How far an act runs along a list: "quitar la bañera y el bidé", but not "quitar la bañera y un plato de ducha"."""

from voice.preferences.reading.reference import THINGS, noun_at, predicate_at
from voice.preferences.reading.units import BREAKS, WISHES, Act, Noun, Unit
from voice.preferences.reading.vocabulary import Vocabulary

_JOINTS = frozenset({"y", "o", "coma", "giro"})


def carried(vocabulary: Vocabulary, units: list[Unit], at: int, before: Noun, noun: Noun) -> Act | None:
    """The act that a noun takes from the head before it."""
    act, breaks = before.act, noun.links & BREAKS
    if act is None or not breaks <= _JOINTS:
        return None
    if act is Act.WANT:
        return act
    if not breaks:
        return _unpunctuated(before, noun)
    if breaks == {"y"} and noun.prep == "de" and noun.role == before.role and not predicate_at(units, at + 1):
        return None if noun.fresh else act  # "Paso de domótica y de vinoteca."
    if act is Act.REFUSE:
        alike = noun.role == before.role == "elemento" and noun.definite and before.definite and not noun.fresh
        rival = noun.value in vocabulary.rivals.get(before.value, ())
        listed = (
            alike and not (rival or noun.qualified or noun.prep) and breaks <= {"y", "coma"} and before.prep != "sin"
        )
        return act if "o" in breaks or listed or _ends_in_ni(units, at) else None
    if (noun.fresh and before.prep != "con") or noun.prep or "giro" in breaks:
        return None
    if noun.role == "elemento" and not noun.definite and act in (Act.REMOVE, Act.HAVE, Act.KEEP):
        # What goes or is there must be something that a home has, and not what takes the other's place.
        usual = noun.value in vocabulary.classes["habitual"] or act is Act.KEEP
        if act is Act.REMOVE and (not usual or noun.value in vocabulary.rivals.get(before.value, ())):
            return None
        if usual and not noun.det and before.role in THINGS and not noun.qualified:
            return act
    return act if act is Act.CHANGE or _same_list(units, at, before, noun) else None


def _unpunctuated(before: Noun, noun: Noun) -> Act | None:
    if noun.prep == "con" or (noun.prep == "por" and before.role == "elemento" and not noun.det):
        if before.role == "palabra" and not before.det:
            return None
        covers = before.act is Act.REMOVE and noun.role == "material"  # "Tapar el terrazo con vinílico."
        return Act.WANT if before.act in WISHES or covers else before.act
    if before.role == "palabra" and not before.det:
        if before.act is Act.REFUSE:
            return Act.MENTION if noun.role == "elemento" and not noun.det and before.prep != "sin" else None
        return before.act
    if before.act is Act.HAVE and before.role == noun.role == "elemento" and noun.det and noun.det == before.det:
        return before.act
    return before.act if noun.definite and before.act is Act.CHANGE else None


def _same_list(units: list[Unit], at: int, before: Noun, noun: Noun) -> bool:
    alike = noun.role == before.role or (noun.definite and before.role != "estancia" and not _is_dressed(units, at))
    if before.act in (Act.HAVE, Act.MENTION) and noun.det and before.role in THINGS:
        return alike or noun.det == before.det == "indefinido"
    same_form = noun.definite == before.definite and bool(noun.det) == bool(before.det)
    return alike and same_form and (noun.definite or noun.links & BREAKS != {"coma"})


def _is_dressed(units: list[Unit], at: int) -> bool:
    """Whether a material or a colour is said of this noun, which makes it a wish of its own."""
    after = noun_at(units, at + 1)
    return after is not None and after.role in ("material", "ambiente") and after.links <= {"de", "en", "coma"}


def _ends_in_ni(units: list[Unit], at: int) -> bool:
    for unit in units[at + 1 : at + 6]:
        if not isinstance(unit, Noun) or not unit.links & BREAKS <= {"coma", "ni"}:
            return False
        if "ni" in unit.links:
            return True
    return False
