"""The take-off of one job: which works its recipe needs and how much of each, before any price."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from plano.budget.inputs import Finish, Job, RoomPlan
from plano.budget.measures import ONE, UNIT_OF, ZERO, Amount, Reach, measured
from plano.budget.money import figure
from plano.budget.prices import Recipe
from plano.budget.quantities import Extent, Portion
from plano.budget.recipes import Cookbook, Leaf
from plano.budget.result import SITE
from plano.budget.rooms import SMALLEST_HOME, Room
from plano.budget.surfaces import PAINT, SURFACE_OF_WORK, TILING
from plano.budget.vocabulary import Calidad, Categoria, Cuando, Medida, Parte

_ONE_WALL = Reach(Parte.PARED)
_TILES_STAY = Reach(wet_walls=False)


@dataclass(frozen=True, slots=True, eq=False)
class Task:
    """A job with its recipe and its measure."""

    job: Job
    recipe: Recipe
    rooms: Sequence[Room]
    extent: Extent


@dataclass(slots=True, eq=False)
class Measurement:
    """A line to be. Those that two jobs share are then cut down in place."""

    task: Task
    leaf: Leaf
    work: str
    key: str
    quantity: Decimal
    note: str
    estimated: bool
    rooms: tuple[Room, ...]
    """None for one that is of the whole site, or of no room in particular."""
    calidad: Calidad
    finish: Finish | None = None
    replaces: tuple["Measurement", ...] = ()
    ambiguous: bool = False
    """Another job has a line that reads the same."""


def take_off(task: Task, plans: Mapping[str, RoomPlan], calidad: Calidad, recipes: Cookbook) -> list[Measurement]:
    found: dict[str, Measurement] = {}
    once: dict[Leaf, list[tuple[Portion, RoomPlan]]] = {}
    for portion in task.extent.portions:
        plan = plans[portion.rooms[0].id]
        for leaf in _steps(task, plan, recipes):
            if leaf.medida is Medida.UNIDAD:
                once.setdefault(leaf, []).append((portion, plan))
            elif measurement := _measurement(task, leaf, portion, plan, calidad):
                _add(found, measurement)
    for leaf, places in once.items():
        # What is done once for many rooms is not done for a few of them.
        most = 2 * len(places) > sum(portion.rooms[0].tipo in leaf.tipos for portion in task.extent.portions)
        if most and (measurement := _measurement(task, leaf, *places[0], calidad)):
            _add(found, measurement)
    return list(found.values())


def _steps(task: Task, plan: RoomPlan, recipes: Cookbook) -> Iterator[Leaf]:
    whole = task.recipe.whole
    covers = task.recipe.medida in UNIT_OF
    without = plan.without | plan.spared if covers and plan.spared else plan.without
    leaves = recipes.leaves_in(task.recipe.key, plan.room.tipo)
    # A job that is one thing cannot go without it, but painting can go without the ceiling.
    has_parts = without and len({leaf.medida for leaf in leaves if leaf.main}) > 1
    for leaf in leaves:
        if without and (whole or not leaf.main) and not without.isdisjoint(leaf.names):
            continue
        if has_parts and leaf.work in plan.without and leaf.work != task.recipe.key:
            continue
        if not leaf.when or all(_holds(when, task, leaf, plan) for when in leaf.when):
            yield leaf


def _holds(when: Cuando, task: Task, leaf: Leaf, plan: RoomPlan) -> bool:
    if when is Cuando.ELEGIDO:
        return SURFACE_OF_WORK.get(leaf.work) in plan.finishes
    if when is Cuando.VIVIENDA:
        return sum(room.area * p.scale for p in task.extent.portions for room in p.rooms) >= SMALLEST_HOME
    return task.extent.said is (when is Cuando.MEDIDO)


def _measurement(task: Task, leaf: Leaf, portion: Portion, plan: RoomPlan, calidad: Calidad) -> Measurement | None:
    work, finish, reach = leaf.work, None, task.extent.reach
    if work in SURFACE_OF_WORK and not leaf.own:
        work, finish = _laid(leaf, plan, task.recipe.whole)
        if work != leaf.work and work == PAINT:
            return None
        if task.recipe.whole and SURFACE_OF_WORK[leaf.work] is Categoria.PARED:
            reach = _reach_on_walls(work, finish, plan)
    quantity, note, estimated = _amount(leaf, portion, reach)
    if quantity <= 0:
        return None
    apart = leaf.shared or not task.job.rooms or (leaf.medida is Medida.UNIDAD and len(task.extent.portions) > 1)
    rooms = () if apart else portion.rooms
    calidad = calidad if apart else plan.room.calidad or calidad
    return Measurement(
        task, leaf, work, _key(task, leaf, work, rooms), quantity, note, estimated, rooms, calidad, finish
    )


def _laid(leaf: Leaf, plan: RoomPlan, whole: bool) -> tuple[str, Finish | None]:
    """The work that lays the room's chosen material, and that material."""
    surface = SURFACE_OF_WORK[leaf.work]
    finish = plan.finishes.get(surface)
    if finish is None or surface is not Categoria.PARED:
        return (finish and finish.work) or leaf.work, finish
    # Painting, tiling and papering are different jobs: only a whole renovation turns its tiling into another.
    work = finish.work or TILING
    return (work, finish) if work == leaf.work or (whole and leaf.work == TILING) else (leaf.work, None)


def _reach_on_walls(work: str, finish: Finish | None, plan: RoomPlan) -> Reach:
    if work == PAINT:
        return _TILES_STAY if TILING in plan.spared and finish is None else Reach()
    return _ONE_WALL if finish and finish.accent and not plan.room.wet else Reach()


def _amount(leaf: Leaf, portion: Portion, reach: Reach) -> Amount:
    amount, factor = _base(leaf.medida, portion, reach), leaf.factor
    for taken_by, own in leaf.ratios:
        usual = _base(own, portion, reach).value
        factor = factor * _base(taken_by, portion, reach).value / usual if usual else ZERO
    if factor == ONE:
        return amount
    if leaf.medida in UNIT_OF or leaf.ratios:
        return Amount(amount.value * factor, f"{figure(factor)} × {amount.note}", True)
    return Amount(amount.value * factor, "Lo habitual para este trabajo", True)


def _base(medida: Medida, portion: Portion, reach: Reach) -> Amount:
    if medida is Medida.CANTIDAD:
        return portion.amount
    amount, others = measured(medida, portion.rooms[0], reach), portion.rooms[1:]
    if (portion.scale is ONE and not others) or medida is Medida.UNIDAD:
        return amount
    value = (amount.value + sum(measured(medida, room, reach).value for room in others)) * portion.scale
    if others:
        note = f"{medida.label} de {', '.join(room.name.lower() for room in portion.rooms)}"
    else:
        note = f"{portion.amount.note}; la parte que le corresponde"
    return Amount(value if medida in UNIT_OF else max(value.to_integral_value(), min(value, ONE)), note, True)


def _key(task: Task, leaf: Leaf, work: str, rooms: Sequence[Room]) -> str:
    if leaf.own is task.recipe:
        return task.job.id
    if leaf.shared:
        return f"{SITE}.{work}"
    by_room = task.recipe.medida in UNIT_OF or (leaf.main and not leaf.own)
    return f"{rooms[0].id if by_room and len(rooms) == 1 else task.job.id}.{work}"


def _add(found: dict[str, Measurement], new: Measurement) -> None:
    """Two of one key and quality are one line."""
    if (old := found.get(new.key)) and old.calidad is not new.calidad:
        new.key = f"{new.key}.{new.calidad}"
        old = found.get(new.key)
    if old is None:
        found[new.key] = new
        return
    old.quantity += new.quantity
    old.rooms += tuple(room for room in new.rooms if room not in old.rooms)
    old.estimated = old.estimated or new.estimated
    if not (old.task.extent.said and old.leaf.medida is Medida.CANTIDAD):
        medida = old.task.recipe.medida if old.leaf.medida is Medida.CANTIDAD else old.leaf.medida
        where = ", ".join(room.name.lower() for room in old.rooms) or "toda la obra"
        old.note = f"{medida.label} de {where}"
