"""A wish must stand unchallenged.

There is no end to the ways of saying no, and charging what was refused is the worst mistake. So these rules look at
the shape of what follows a thing, not at its words: a remark that is not understood withholds a weak wish.
"""

from voice.preferences.reading.reference import ATTRIBUTES, JUDGED, REACH, THINGS
from voice.preferences.reading.units import COPULAS, CORRECT, DOUBT, MENTION, WANT, WISHES, Noun, Predicate, Unit

_OPENINGS = frozenset({"punto", "giro", "pero", "causa"})
_DISTANT = frozenset({"inicio", "pasado", "oferta"})


def withhold_challenged(units: list[Unit], things: list[Noun]) -> None:
    for noun in things:
        if (
            noun.root is noun
            and not noun.doubted
            and (noun.act is None or noun.act in WISHES)
            and _is_challenged(units, noun)
        ):
            noun.act = MENTION


def _is_challenged(units: list[Unit], noun: Noun) -> bool:
    wish = noun.wished_by
    if wish and wish.outer == "inicio":
        return True  # "Al principio pensamos en una isla."
    after = units[noun.at + 1]
    if (
        wish
        and noun.term.verbal
        and wish.aside
        and not wish.finite
        and isinstance(after, Predicate)
        and after.cue in COPULAS
    ):
        return True  # "Que alisar es mucho polvo."
    sequel = _sequel(units, noun)
    if not noun.governed and not noun.fresh and _is_a_topic(noun):
        return _is_commented_on(units, noun, sequel)
    if wish and wish.outer in _DISTANT:
        return _is_contradicted(sequel, strongly=False)
    return (wish is None or wish.hedged) and _is_contradicted(sequel, strongly=True)


def _sequel(units: list[Unit], noun: Noun) -> list[Unit]:
    """The rest of its sentence, up to the clause of the next thing."""
    sequel: list[Unit] = []
    for unit in units[noun.at + 1 : noun.at + REACH]:
        if unit.sentence != noun.sentence or (isinstance(unit, Noun) and unit.role == "fin"):
            break
        if unit.term.first < noun.term.stop:
            continue
        if isinstance(unit, Predicate):
            if (
                unit.act
                and unit.object
                and unit.object.role in JUDGED
                and unit.object.role != "ambiente"
                and not unit.object.prep
                and unit.about is not noun
            ):
                break
        elif unit.root is noun:
            continue
        elif unit.role in THINGS and unit.root is unit:
            break
        sequel.append(unit)
    return sequel


def _is_a_topic(noun: Noun) -> bool:
    """ "La isla...", "de domótica...": what a sentence is about to say something of."""
    opens = noun.at == 0 or (not _OPENINGS.isdisjoint(noun.breaks) and "y" not in noun.breaks) or "punto" in noun.breaks
    return opens and (noun.definite or noun.prep == "de") and noun.act is None


def _is_commented_on(units: list[Unit], noun: Noun, sequel: list[Unit]) -> bool:
    """A topic is wanted only if nothing follows it but what sort it is, or a wish."""
    for unit in sequel:
        if isinstance(unit, Noun):
            if (
                unit.role == "urgencia"
                or "causa" in unit.breaks
                or (unit.prep == "en" and unit.breaks and unit.definite)
            ):
                return True  # "Los electrodomésticos, para el año que viene."
        elif unit.act is CORRECT or (unit.act in WISHES and (unit.about is noun or "causa" not in unit.breaks)):
            return False
        elif unit.negated or (
            unit.finite and "que" not in unit.breaks and not (unit.object and unit.object.prep == "en")
        ):
            return True
    # "La aerotermia, más adelante; ahora, aislar."
    return any("ahora" in unit.links for unit in units[noun.at + 2 : noun.at + len(sequel) + 4])


def _is_contradicted(sequel: list[Unit], *, strongly: bool) -> bool:
    """Whether a "pero" goes on to anything but a condition on the wish: "pero que no sea cara", "pero pequeña"."""
    turn = next((at for at, unit in enumerate(sequel) if "pero" in unit.breaks), None)
    if turn is None or (strongly and any(isinstance(unit, Predicate) and not unit.about for unit in sequel[:turn])):
        return False
    first = sequel[turn]
    if (
        "que" in first.breaks
        or "sin" in first.links
        or (isinstance(first, Noun) and first.role in ATTRIBUTES and not first.det and len(sequel) == turn + 1)
    ):
        return False
    for unit in sequel[turn:]:
        if isinstance(unit, Predicate):
            if unit.act is DOUBT or unit.act is WANT or (unit.object and "grado" in unit.object.links) or not unit.cue:
                return False
            if unit.negated or not strongly:
                return True
    return False
