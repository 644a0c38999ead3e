"""Material that the client brings: the job still fits it, and charges only the labour."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from plano.budget.rooms import Room
from plano.budget.takeoff import PAINT, WORKS_OF_SURFACE
from plano.budget.vocabulary import Categoria, Trabajo
from voice.preferences.placement import rooms_called, rooms_for_material
from voice.preferences.shapes import Limit
from voice.preferences.wishes import SUPPLIED

FIXTURES = frozenset({"inodoro", "lavabo", "plato_ducha", "fregadero"})
_WORKS: dict[str, frozenset[str]] = {
    **{surface: works - {PAINT} for surface, works in WORKS_OF_SURFACE.items()},
    **{fixture: frozenset({fixture}) for fixture in FIXTURES},
    Trabajo.PINTURA: frozenset({PAINT, "pintura_techo"}),
    Trabajo.SANITARIOS: FIXTURES,
}


@dataclass(frozen=True, slots=True)
class Supply:
    subject: str
    """A `Trabajo` or a fixture."""
    material: str = ""

    @property
    def works(self) -> frozenset[str]:
        return _WORKS[self.subject]

    @property
    def surface(self) -> Categoria | None:
        return Categoria(self.subject) if self.subject in WORKS_OF_SURFACE else None


def supply_of(obra: str) -> Supply | None:
    """What a limit such as `material.suelo.porcelanico` names; None for any other."""
    subject, _, material = obra.removeprefix(SUPPLIED).partition(".")
    return Supply(subject, material) if obra.startswith(SUPPLIED) and subject in _WORKS else None


def supplies_by_room(limits: Iterable[Limit], rooms: Sequence[Room]) -> Iterator[tuple[Room, Supply]]:
    """A material goes where it would have gone if it were asked for: parquet, not in the bathroom."""
    for limit in limits:
        if not (supply := supply_of(limit.obra)):
            continue
        if supply.surface:
            places = rooms_for_material(supply.surface, supply.material or None, limit.room, rooms)
        else:
            places = rooms_called(limit.room, rooms)
        yield from ((room, supply) for room in places)
