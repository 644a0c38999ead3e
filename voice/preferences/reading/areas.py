"""Floor areas, and the room that each is said of."""

from dataclasses import replace
from decimal import Decimal

from interpretation.text.quantities import AREA, BY, LENGTH, RANGE, Quantity
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading.reference import THINGS, noun_at, predicate_at
from voice.preferences.reading.rooms import room_named
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CORRECT, Noun, Predicate, Unit
from voice.preferences.wishes import Stated

LEAST, MOST = 1, 2_000
LONGEST_SIDE = 30
SHORTEST_BARE_METRES = 3
""" "Doce metros" is an area, where "dos metros" is a length."""


def read_areas(passage: Passage, units: list[Unit], tipo: TipoReforma) -> list[Stated[Decimal]]:
    """The first size said of each room, or of none, unless it is corrected."""
    places = {unit.term.first: at for at, unit in enumerate(units) if unit.term.figure}
    areas: dict[TipoReforma | None, Stated[Decimal]] = {}
    last: Stated[Decimal] | None = None
    last_stop = 0
    figures = _with_centimetres(passage.figures)
    for previous, figure in zip([None, *figures], figures, strict=False):
        sides = previous is not None and _are_sides(passage, previous, figure)
        first = previous.first if previous and sides else figure.first
        value = figure.value * previous.value if previous and sides else figure.value
        at = places.get(first)
        if at is None or figure.currency or not LEAST <= value <= MOST:
            continue
        near = last is not None and first - last_stop <= 30
        amends = near and (first < last_stop or figure.link == RANGE or _is_corrected(units, at, last_stop))
        owner = _room_measured(units, at)
        implied = near and not figure.unit and (amends or owner is not None) and _stands_alone(units, at)
        if not (sides or implied or _is_an_area(passage, figure)) or _measures_a_thing(passage, units, at, figure):
            continue
        room = room_named(passage.vocabulary, owner, tipo) if owner else last.room if last and amends else None
        last, last_stop = Stated(value, passage.cite(first, figure.stop, "cifra.superficie"), room), figure.stop
        if amends or room not in areas:
            areas[room] = last
    return list(areas.values())


def area_of_job(areas: list[Stated[Decimal]], tipo: TipoReforma) -> Stated[Decimal] | None:
    own = next((area for area in areas if area.room in (None, tipo)), None)
    return own and replace(own, room=None)


def _with_centimetres(figures: list[Quantity]) -> list[Quantity]:
    """A side as it is spoken: "dos veinte por tres" is 2.20 by 3."""
    joined: list[Quantity] = []
    for figure, after in zip(figures, [*figures[1:], None], strict=False):
        metres = joined[-1] if joined and joined[-1].stop == figure.first else None
        centimetres = 10 <= figure.value < 100 and not (figure.value % 5 or figure.unit or figure.currency)
        if (
            metres
            and centimetres
            and metres.unit != AREA
            and not metres.value % 1
            and BY in (metres.link, after and after.link)
        ):
            joined[-1] = metres._replace(value=metres.value + figure.value / 100, stop=figure.stop, end=figure.end)
        else:
            joined.append(figure)
    return joined


def _are_sides(passage: Passage, one: Quantity, other: Quantity) -> bool:
    """ "3x4"; "dos metros de ancho por tres de largo"."""
    if max(one.value, other.value) > LONGEST_SIDE or other.first - one.stop > 4:
        return False
    return other.link == BY or all(passage.says("lado", side.stop, side.stop + 2) for side in (one, other))


def _is_an_area(passage: Passage, figure: Quantity) -> bool:
    if figure.unit == LENGTH and figure.value >= SHORTEST_BARE_METRES:
        return not passage.says("medida_ajena", figure.stop, figure.stop + 2)
    return figure.unit == AREA


def _stands_alone(units: list[Unit], at: int) -> bool:
    after = noun_at(units, at + 1)
    return after is None or after.role != "palabra" or bool(after.links)


def _is_corrected(units: list[Unit], at: int, last_stop: int) -> bool:
    """Whether a correction comes just before this figure, or just after the last one."""
    first = units[at].term.first
    cues = (u for u in units[max(at - 16, 0) : at] if isinstance(u, Predicate) and (u.act is CORRECT or u.cue == "no"))
    return any(
        0 <= u.term.first - last_stop <= 3 or (first - u.term.first <= 4 and first - last_stop <= 16) for u in cues
    )


def _room_measured(units: list[Unit], at: int) -> Noun | None:
    """ "Doce metros de cocina", "la cocina tiene doce", "un baño pequeño, de cuatro"."""
    after = noun_at(units, at + 1)
    if after and after.role == "estancia" and after.prep == "de" and not after.breaks:
        return after
    for unit in reversed(units[max(at - 4, 0) : at]):
        if isinstance(unit, Noun) and unit.sentence == units[at].sentence:
            if unit.root.role == "estancia" or (unit.role == "estancia" and unit.root.role == "palabra"):
                return unit.root if unit.root.role == "estancia" else unit
            if unit.role in ("cifra", "cuenta") or unit.root.role in THINGS:
                break
    return None


def _measures_a_thing(passage: Passage, units: list[Unit], at: int, figure: Quantity) -> bool:
    """ "Una isla de tres metros", "cuatro metros de encimera", "la mesa mide dos por uno"."""
    noun, after = noun_at(units, at), noun_at(units, at + 1)
    is_area, measured = figure.unit == AREA, predicate_at(units, at - 1) is not None
    if after and after.prep == "de" and after.role in THINGS and after.value != "suelo":
        return after.role != "material" or not is_area
    if noun is None or noun.prep in ("a", "lugar"):
        return True
    for unit in reversed(units[max(at - 4, 0) : at]):
        if not isinstance(unit, Noun):
            continue
        head = unit.root
        if unit.sentence != noun.sentence or (unit.role == "estancia" and head.role not in THINGS):
            break
        if head.role in THINGS:
            attached = noun.prep == "de" or ((measured or not noun.links) and (not is_area or head.value == "pared"))
            return attached and head.value != "suelo"
        if measured and unit is head is units[at - 2] and head.role == "palabra" and head.definite and not head.prep:
            own = passage.says("dimensiones", head.term.first, head.term.stop)  # "Las medidas son tres por dos."
            return not (is_area or own)
    return False
