"""Which things a doubt or a condition ("no sé si", "si cabe") hangs over."""

from voice.preferences.reading.reference import JUDGED, REACH, antecedent, listed_with, topic_of
from voice.preferences.reading.units import BREAKS, Act, Noun, Predicate, Unit

_ENDS = frozenset({"punto", "y", "pero", "causa", "basta"})


def mark_doubt(units: list[Unit], at: int, doubt: Predicate) -> None:
    ahead = None if doubt.cue in ("reserva", "titubeo") else _next_thing(units, at)
    topic = topic_of(units, at)
    # A bare "no sé" is mostly a filler.
    if (
        doubt.cue == "titubeo"
        and "pero" not in doubt.links
        and not (topic and topic.role == "elemento" and topic.definite and not topic.governed)
    ):
        return
    if topic is not None and topic.role not in JUDGED:
        topic = None
    if doubt.cue == "acaso" and at and BREAKS.isdisjoint(doubt.links):
        return  # "Me lo van a romper igual."
    if ahead is not None and not (topic and _trails(units, at, ahead)):
        _doubt_from(units, ahead)
    elif doubt.cue != "acaso":
        noun = topic or antecedent(units, at, "", persistent=True)
        if not topic and _follows_a_doubt(units, at):
            return
        if noun and noun.sentence >= doubt.sentence - 1 and (topic or not _about_something_else(units, at)):
            for member in (noun, *listed_with(units, at, noun, commas=False)):
                member.doubted = True
                member.act = None if member.act is Act.MENTION else member.act


def _follows_a_doubt(units: list[Unit], at: int) -> bool:
    """In "si el dinero da, que no lo sé, una bañera" the second doubt is about the first."""
    return any(isinstance(before, Predicate) and before.act is Act.DOUBT for before in units[max(at - 2, 0) : at])


def _next_thing(units: list[Unit], at: int) -> int | None:
    words = 0
    for ahead in range(at + 1, min(at + REACH, len(units))):
        unit = units[ahead]
        if not _ENDS.isdisjoint(unit.links):
            return None
        if isinstance(unit, Predicate):
            if unit.pronoun and unit.act in (Act.WANT, Act.CHANGE):
                return None
        elif unit.role in JUDGED and not (unit.prep in ("en", "lugar", "de") and unit.definite):
            return ahead
        elif (words := words + 1) > 3:
            return None
    return None


def _trails(units: list[Unit], at: int, ahead: int) -> bool:
    """With a thing on either side: whether the doubt closes what came before."""
    doubt, following = units[at], units[ahead]
    assert isinstance(following, Noun)
    pause_after = any(not BREAKS.isdisjoint(unit.links) for unit in units[at + 1 : ahead + 1])
    if BREAKS.isdisjoint(doubt.links) and pause_after:
        return True
    led = any(isinstance(unit, Predicate) and unit.act is Act.WANT for unit in units[at + 1 : ahead])
    conditional = doubt.term.role == "si"
    return conditional and not led and (following.definite or following.role != "elemento")


def _about_something_else(units: list[Unit], at: int) -> bool:
    """ "No sé si me explico" doubts nothing that was asked for."""
    after = units[at + 1] if at + 1 < len(units) else None
    if units[at].term.role == "si" or "pero" in units[at].links or after is None or not BREAKS.isdisjoint(after.links):
        return False
    return isinstance(after, Noun) and not units[at].term.word.startswith(("depend", "segun"))


def _doubt_from(units: list[Unit], first: int) -> None:
    """The first thing, and those listed with it in the same form."""
    lead = units[first]
    assert isinstance(lead, Noun)
    lead.doubted = True
    for at in range(first + 1, min(first + REACH, len(units))):
        unit, after = units[at], units[at + 1] if at + 1 < len(units) else None
        if not isinstance(unit, Noun):
            return
        if unit.root is not unit:
            continue
        breaks = unit.links & BREAKS
        commented = isinstance(after, Predicate) and after.links <= {"coma", "relleno"} and after.act is not Act.DOUBT
        alike = (
            (unit.role == lead.role or {unit.role, lead.role} == {"pieza", "elemento"})
            and unit.definite == lead.definite
            and not commented
        )
        if not ("o" in breaks or (breaks == {"y"} and alike) or (not breaks and unit.prep in ("con", "por"))):
            return
        unit.doubted = True
