"""How much of a job there is, and in which rooms: what was said, else what its rooms measure."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from plano.budget.inputs import Job
from plano.budget.measures import ONE, UNIT_OF, ZERO, Amount, Reach, measured
from plano.budget.money import figure, two_places
from plano.budget.prices import Recipe
from plano.budget.rooms import OUTDOOR, Room, is_among
from plano.budget.vocabulary import Medida, Parte, Unidad

FEWEST_OF_SEVERAL = 2
WALLS_OF_A_ROOM = 4


class Portion(NamedTuple):
    """The part of a job that is priced together: one room's, or for a job that no room measures, one quality's."""

    rooms: tuple[Room, ...]
    amount: Amount
    scale: Decimal = ONE
    """The portion's amount over what its rooms measure. Steps that go by the rooms grow with it."""


class Extent(NamedTuple):
    quantity: Decimal
    portions: tuple[Portion, ...]
    reach: Reach
    said: bool
    sized: bool
    """Whether the job's quantity follows from the size of its rooms."""


def rooms_of(job: Job, recipe: Recipe, rooms: Mapping[str, Room]) -> list[Room]:
    """A job that is in no room in particular is measured in those that it suits; with a quantity, in one."""
    if job.rooms:
        return [rooms[room] for room in job.rooms if room in rooms]
    suited = [room for room in rooms.values() if is_among(room.tipo, recipe.rooms)] or list(rooms.values())
    suited = [room for room in suited if room.tipo not in OUTDOOR] or suited
    if job.quantity is None and recipe.medida in UNIT_OF:
        return suited
    return [next((room for room in suited if not room.wet), suited[0])] if suited else []


def extent_of(job: Job, recipe: Recipe, rooms: Sequence[Room], renovated: Collection[str]) -> Extent:
    """`renovated` has the ids of the rooms that get a whole renovation."""
    reach = Reach(job.part, recipe.whole or all(room.wet and room.id not in renovated for room in rooms))
    said = _said(job, recipe, rooms[0])
    if recipe.medida not in UNIT_OF:
        total = said or _guessed(job, recipe, rooms, reach)
        return Extent(total.value, _by_quality(total, recipe, rooms), reach, bool(said), False)
    medida = Medida.TECHO if job.part is Parte.TECHO and recipe.medida is Medida.PARED else recipe.medida
    amounts = [measured(medida, room, reach) for room in rooms]
    if not any(amount.value for amount in amounts):
        reach = Reach(job.part)
        amounts = [measured(medida, room, reach) for room in rooms]
    if recipe.usual != ONE:
        usual = recipe.usual
        amounts = [Amount(a.value * usual, f"{figure(usual)} × {a.note}", True) for a in amounts]
    if job.part is Parte.PARED and job.times > 1 and said is None:
        walls = min(job.times, WALLS_OF_A_ROOM)
        said = Amount(two_places(sum(a.value for a in amounts) * walls), f"{walls} paredes de cuatro", True)
    natural = sum((amount.value for amount in amounts), ZERO)
    if said is None:
        portions = [Portion((room,), amount) for room, amount in zip(rooms, amounts, strict=True) if amount.value]
        return Extent(two_places(natural), tuple(portions), reach, False, True)
    if not natural:
        return Extent(said.value, (Portion((rooms[0],), said),), reach, True, False)
    shares = _shared_out(said.value, [amount.value for amount in amounts], Decimal("0.01"))
    note = said.note if len(rooms) == 1 else f"{said.note}, repartida entre las estancias"
    portions = [
        Portion((room,), Amount(share, note, said.estimated), share / amount.value)
        for room, share, amount in zip(rooms, shares, amounts, strict=True)
        if share > 0 and amount.value
    ]
    return Extent(said.value, tuple(portions), reach, True, False)


def _said(job: Job, recipe: Recipe, room: Room) -> Amount | None:
    if job.quantity is not None:
        unit = "" if recipe.unidad is Unidad.UD else f" {recipe.unidad.label}"
        return Amount(job.quantity, f"Cantidad prevista: {figure(job.quantity)}{unit}")
    if job.length is None:
        return None
    note = f"{figure(job.length)} m de largo, por {figure(room.height)} m de alto"
    return Amount(two_places(job.length * room.height), note, True)


def _guessed(job: Job, recipe: Recipe, rooms: Sequence[Room], reach: Reach) -> Amount:
    if recipe.unidad is not Unidad.UD and recipe.medida is Medida.UNIDAD:
        times = max(job.times, FEWEST_OF_SEVERAL if job.several else 1)
        note = "De tamaño habitual" if times == 1 else f"{times} de tamaño habitual"
        return Amount(recipe.usual * times, note, True)
    where = ", ".join(room.name.lower() for room in rooms)
    many = job.several or (recipe.medida is Medida.UNIDAD and recipe.usual != ONE)
    if recipe.unidad is Unidad.UD and not many:
        return Amount(Decimal(len(rooms)), "Una unidad" if len(rooms) == 1 else f"Una en cada estancia: {where}")
    count = recipe.usual * sum(measured(recipe.medida, room, reach).value for room in rooms)
    fewest = FEWEST_OF_SEVERAL if job.several else 1
    return Amount(max(count.to_integral_value(), Decimal(fewest)), f"Cantidad estimada para {where}", True)


def _by_quality(total: Amount, recipe: Recipe, rooms: Sequence[Room]) -> tuple[Portion, ...]:
    groups: dict[object, list[Room]] = {}
    for room in rooms:
        groups.setdefault(room.calidad, []).append(room)

    def portion(group: Sequence[Room], amount: Amount) -> Portion:
        # "Las tuberías de dos baños" is twice a room's, even where the form declares one.
        more = recipe.medida is Medida.ESTANCIA and amount.value != len(group)
        return Portion(tuple(group), amount, amount.value / len(group) if more else ONE)

    if len(groups) == 1 or recipe.unidad is not Unidad.UD:
        return (portion(rooms, total),)
    shares = _shared_out(total.value, [Decimal(len(group)) for group in groups.values()], ONE)
    return tuple(
        portion(group, total._replace(value=share))
        for group, share in zip(groups.values(), shares, strict=True)
        if share > 0
    )


def _shared_out(total: Decimal, weights: Sequence[Decimal], grain: Decimal) -> list[Decimal]:
    """Shares that add up to the total exactly."""
    whole, running, edges = sum(weights), ZERO, [ZERO]
    for weight in weights:
        running += weight
        edges.append(total if running == whole else min((total * running / whole).quantize(grain), total))
    return [after - before for before, after in pairwise(edges)]
