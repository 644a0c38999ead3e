"""Which things a doubt or a condition ("no sé si", "si cabe") hangs over."""

from voice.preferences.reading.reference import JUDGED, REACH, antecedent, listed_with, predicate_at
from voice.preferences.reading.units import DOUBT, MENTION, WANT, WISHES, Noun, Predicate, Unit

_ENDS = frozenset({"punto", "y", "pero", "causa", "basta"})


def mark_doubt(units: list[Unit], at: int, doubt: Predicate) -> None:
    topic = doubt.topic if doubt.topic and doubt.topic.role in JUDGED else None
    if _is_idle(units, at, doubt, topic):
        return
    backward = doubt.cue in ("reserva", "titubeo") and not (doubt.object and doubt.object.prep == "con")
    ahead = None if backward else _next_thing(units, at)
    if ahead and not (topic and _trails(units, at, doubt, *ahead)):
        _doubt_from(units, *ahead)
    elif noun := _doubted_before(units, at, doubt, topic):
        for member in (noun, *listed_with(units, at, noun, commas=False)):
            member.doubted = True
            member.act = None if member.act is MENTION else member.act


def _is_idle(units: list[Unit], at: int, doubt: Predicate, topic: Noun | None) -> bool:
    """A bare "no sé" is mostly a filler, and "igual" means "perhaps" only at the head of a clause."""
    if doubt.cue == "titubeo":
        weighed = topic is not None and topic.role == "elemento" and topic.definite and not topic.governed
        return not weighed and "pero" not in doubt.links
    after = predicate_at(units, at + 1)
    return doubt.cue == "acaso" and at > 0 and not doubt.breaks and not (topic and after and after.pronoun)


def _next_thing(units: list[Unit], at: int) -> tuple[int, Noun] | None:
    others = 0
    for ahead in range(at + 1, min(at + REACH, len(units))):
        unit = units[ahead]
        if not _ENDS.isdisjoint(unit.links):
            return None
        if isinstance(unit, Predicate):
            # "No sé si ponerla" looks back, and "lo que quiero es" begins afresh.
            if unit.act in WISHES and (unit.pronoun or ("giro" in unit.links and others)):
                return None
        elif unit.role in JUDGED and not (unit.prep in ("en", "lugar", "de") and unit.definite):
            return ahead, unit
        elif (others := others + 1) > 3:
            return None
    return None


def _trails(units: list[Unit], at: int, doubt: Predicate, ahead: int, following: Noun) -> bool:
    """With a thing on either side: whether the doubt closes what came before."""
    if "giro" in doubt.links:
        return False
    if not doubt.breaks and any(bool(unit.breaks) for unit in units[at + 1 : ahead + 1]):
        return True
    led = any(isinstance(unit, Predicate) and unit.act is WANT for unit in units[at + 1 : ahead])
    return doubt.cue == "condicion" and not led and (following.definite or following.role != "elemento")


def _doubted_before(units: list[Unit], at: int, doubt: Predicate, topic: Noun | None) -> Noun | None:
    after = units[at + 1]
    if doubt.cue == "acaso":
        return topic if isinstance(after, Predicate) and after.pronoun else None
    if doubt.cue == "condicion" and "giro" in doubt.links:
        return None
    if topic:
        return topic
    # In "si el dinero da, que no lo sé, una bañera" the second doubt is about the first.
    if any(isinstance(before, Predicate) and before.act is DOUBT for before in units[max(at - 2, 0) : at]):
        return None
    has_own_subject = doubt.cue == "duda" and isinstance(after, Noun) and not after.breaks
    noun = None if has_own_subject and "pero" not in doubt.links else antecedent(units, at, "", persistent=True)
    return noun if noun and noun.sentence >= doubt.sentence - 1 else None


def _doubt_from(units: list[Unit], first: int, lead: Noun) -> None:
    """The first thing, and those listed with it in the same form."""
    lead.doubted = True
    for at in range(first + 1, min(first + REACH, len(units))):
        noun, after = units[at], predicate_at(units, at + 1)
        if not isinstance(noun, Noun):
            return
        if noun.root is not noun:
            continue
        breaks = noun.breaks
        commented = after is not None and after.links <= {"coma", "relleno"} and after.act is not DOUBT
        same_sort = noun.role == lead.role or {noun.role, lead.role} == {"pieza", "elemento"}
        listed = breaks == {"y"} and same_sort and noun.definite == lead.definite and not commented
        if not ("o" in breaks or listed or (not breaks and noun.prep in ("con", "por"))):
            return
        noun.doubted = True
