"""What a recipe comes to on its own, for the firm that is looking at its prices."""

from decimal import Decimal
from typing import NamedTuple

from plano.budget.engine import compute_budget, measure_jobs
from plano.budget.inputs import BudgetInputs, Job, RoomPlan
from plano.budget.money import cents
from plano.budget.prices import PriceBook, Recipe
from plano.budget.result import SITE, Partida
from plano.budget.rooms import Estancia, home_rooms, measure_rooms, usual_counts
from plano.budget.vocabulary import Calidad, TipoReforma


class Sample(NamedTuple):
    quantity: Decimal
    lines: tuple[Partida, ...]

    @property
    def subtotal(self) -> int:
        return sum(line.importe for line in self.lines)

    @property
    def per_unit(self) -> int:
        return cents(self.subtotal / self.quantity) if self.quantity else 0


def sample(key: str, calidad: Calidad, book: PriceBook) -> Sample:
    """The job in one room of the usual size, or a home if it is a home's, without site costs."""
    tipo = _room_for(book.recipes[key])
    home = tipo is TipoReforma.INTEGRAL
    rooms = measure_rooms(home_rooms(usual_counts(None)) if home else (Estancia(tipo, id=tipo.value),))
    job = Job(key, tuple(room.id for room in rooms), id=key)
    (task,) = measure_jobs([job], {room.id: room for room in rooms}, book)
    budget = compute_budget(BudgetInputs(tuple(map(RoomPlan, rooms)), (job,), calidad), book)
    return Sample(task.extent.quantity, tuple(line for line in budget.partidas if line.actuacion != SITE))


def _room_for(recipe: Recipe) -> TipoReforma:
    if recipe.usual_room not in (None, TipoReforma.INTEGRAL):
        return recipe.usual_room
    return next((tipo for tipo in TipoReforma if tipo in recipe.rooms), TipoReforma.SALON)
