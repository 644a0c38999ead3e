"""Nothing is charged twice: where two jobs need one work in one room, the one that names it most directly has it."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import IntEnum

from plano.budget.measures import UNIT_OF, ZERO
from plano.budget.money import two_places
from plano.budget.prices import PriceBook
from plano.budget.rooms import Room
from plano.budget.surfaces import CLADDING, PAINT, PATCHES, Surface
from plano.budget.takeoff import Measurement, Task
from plano.budget.vocabulary import Medida, Parte, Unidad

SLIVER = 0.01


class Precedence(IntEnum):
    NAMED = 0
    """The job is this work."""
    MEASURED = 1
    """The job is this work and others, as the rooms need them."""
    WHOLE = 2
    COVERING = 3
    """The step serves a job that covers the room."""
    PATCH = 4
    """The step serves a job that goes by the piece."""


def settled(measurements: list[Measurement], tasks: Sequence[Task], book: PriceBook) -> list[Measurement]:
    if len(tasks) > 1:
        for task in tasks:
            if not task.job.additional:
                _stand_in(task, measurements)
        by_work: dict[str, list[Measurement]] = {}
        for each in measurements:
            if each.quantity and not (each.leaf.own or each.task.job.additional):
                by_work.setdefault(each.work, []).append(each)
        for work, rivals in by_work.items():
            if rivals[0].task is not rivals[-1].task:
                _share(rivals, book.works[work, rivals[0].calidad].unidad is Unidad.UD)
        _drop_covered_patches(measurements)
    _paint_what_is_left(measurements)
    return _with_distinct_keys([each for each in measurements if each.quantity >= SLIVER])


def _claim(each: Measurement) -> Precedence:
    if each.task.recipe.whole:
        return Precedence.WHOLE
    if each.leaf.main:
        return Precedence.NAMED if each.leaf.medida is Medida.CANTIDAD else Precedence.MEASURED
    return Precedence.COVERING if each.task.recipe.medida in UNIT_OF or each.leaf.shared else Precedence.PATCH


def _within(rooms: Iterable[Room], task: Task) -> bool:
    """What is in no room in particular is within a job on many."""
    return all(room in task.rooms for room in rooms) if rooms else len(task.rooms) > 1


def _stand_in(task: Task, measurements: Sequence[Measurement]) -> None:
    """A line that a job's own price or an optional job stands in for stays, to come back without it."""
    recipe = task.recipe
    names = recipe.replaces if task.job.part is not Parte.TECHO else frozenset()
    names = names | {recipe.key} if recipe.rates else names
    if not names:
        return
    mains = [each for each in measurements if each.task is task and each.leaf.main]
    for other in measurements if mains else ():
        if other.task is task or names.isdisjoint(other.leaf.names) or other.leaf.own is other.task.recipe:
            continue
        if not _within(other.rooms or (other.task.rooms if other.task.job.rooms else ()), task):
            continue
        if mains[0].leaf.own or task.job.opcional:
            mains[0].replaces += (other,)
        else:
            other.quantity = ZERO


def _share(rivals: list[Measurement], counted: bool) -> None:
    ranked = sorted(((_claim(each), each) for each in rivals), key=lambda pair: (pair[0], len(pair[1].task.rooms)))
    patches = [each for claim, each in ranked if claim is Precedence.PATCH]
    for each in patches:
        each.ambiguous = len(patches) > 1
    for at, (claim, winner) in enumerate(ranked):
        if claim is Precedence.PATCH or not winner.quantity:
            continue
        losers = [loser for its, loser in ranked[at + 1 :] if _yields(loser, its, winner, claim)]
        if claim >= Precedence.WHOLE:
            for loser in losers:
                _give_way(loser, winner, counted)
        elif losers:
            _take_over(winner, losers, counted)


def _yields(loser: Measurement, its: Precedence, winner: Measurement, claim: Precedence) -> bool:
    if loser.task is winner.task or not loser.quantity:
        return False
    if its is claim and claim < Precedence.WHOLE:
        # One job asked for twice over a room, as in "pintar el piso" and "pintar el salón".
        alike = loser.task.recipe is winner.task.recipe and winner.task.recipe.medida in UNIT_OF
        if not alike or loser.task.extent.said or loser.task.job.price is not None:
            return False
    if winner.task.job.opcional and claim >= Precedence.WHOLE and not loser.task.job.opcional:
        return False
    if winner.leaf.shared and loser.leaf.shared:
        return True
    if not winner.rooms:
        return its is Precedence.WHOLE and len(loser.task.rooms) > 1
    if not loser.rooms:
        return claim is Precedence.WHOLE and len(winner.task.rooms) > 1
    return any(room in winner.rooms for room in loser.rooms)


def _take_over(winner: Measurement, losers: Sequence[Measurement], counted: bool) -> None:
    job, theirs = winner.task.job, _needed(losers)
    stated = winner.task.extent.said or job.part is not None
    if job.opcional and all(_claim(loser) is not Precedence.WHOLE for loser in losers) and theirs < winner.quantity:
        winner.replaces += tuple(losers)
        return
    all_of_them = not stated and (job.several or job.supplied)
    if (counted and not all_of_them) or not (winner.rooms or winner.leaf.shared) or (stated and winner.work == PAINT):
        # Four sockets are four of the room's ten, and one painted wall leaves three.
        left = winner.quantity
        for loser in losers:
            taken = min(left, loser.quantity)
            loser.quantity, left = loser.quantity - taken, left - taken
            loser.note += f"; sin lo que va en «{winner.task.recipe.label}»" if taken else ""
        return
    if not stated and (theirs > winner.quantity or _claim(losers[0]) is Precedence.WHOLE):
        winner.quantity, winner.note, winner.estimated = theirs, losers[0].note, losers[0].estimated
    for loser in losers:
        _give_way(loser, winner, counted)


def _needed(rivals: Sequence[Measurement]) -> Decimal:
    """Several jobs that need a work in one room need it once, and a patch lies within what covers the room."""
    most: dict[tuple[Room, ...], Decimal] = {}
    for each in [each for each in rivals if _claim(each) is not Precedence.PATCH] or rivals:
        most[each.rooms] = max(each.quantity, most.get(each.rooms, ZERO))
    return sum(most.values(), ZERO)


def _give_way(loser: Measurement, winner: Measurement, counted: bool) -> None:
    """A patch keeps the share of its rooms that the winner is not in."""
    others = tuple(room for room in loser.rooms if room not in winner.rooms)
    if counted or _claim(loser) is not Precedence.PATCH or not 0 < len(others) < len(loser.rooms):
        loser.quantity = ZERO
    else:
        loser.quantity, loser.rooms = loser.quantity * len(others) / len(loser.rooms), others


def _drop_covered_patches(measurements: Sequence[Measurement]) -> None:
    """Making good is a work of its own, which drops out where its rooms get those whole surfaces."""
    for patch in measurements:
        if patch.work not in PATCHES or patch.leaf.main:
            continue
        rooms = patch.rooms or patch.task.rooms
        found = [_cover(room, surface, measurements) for room in rooms for surface in PATCHES[patch.work]]
        covers = [cover for cover in found if cover]
        optional = [cover for cover in covers if cover.task.job.opcional]
        if len(covers) < len(found):
            continue
        if not optional:
            patch.quantity = ZERO
        elif all(cover.task is optional[0].task for cover in optional):
            optional[0].replaces += (patch,)


def _cover(room: Room, surface: Surface, measurements: Sequence[Measurement]) -> Measurement | None:
    area = two_places(room.wall_area if surface.walls else room.area)
    laid = (each for each in measurements if each.work in surface.works and each.rooms == (room,))
    whole = [each for each in laid if two_places(each.quantity) >= area]
    return min(whole, key=lambda each: each.task.job.opcional, default=None)


def _paint_what_is_left(measurements: Sequence[Measurement]) -> None:
    clad: dict[Room, Measurement] = {}
    for each in measurements:
        if each.work in CLADDING and each.leaf.main and each.quantity and len(each.rooms) == 1:
            room = each.rooms[0]
            if room.wet or not each.task.job.opcional:
                clad[room] = each
    for each in measurements if clad else ():
        if each.work == PAINT and len(each.rooms) == 1 and each.rooms[0] in clad and not each.task.extent.said:
            left = each.rooms[0].wall_area - clad[each.rooms[0]].quantity
            if left < each.quantity:
                each.quantity, each.note, each.estimated = left, f"Lo que queda sin revestir: {each.note}", True


def _with_distinct_keys(measurements: list[Measurement]) -> list[Measurement]:
    """A whole renovation keeps its keys, so that its lines keep their manual edits."""
    if len({each.key for each in measurements}) < len(measurements):
        taken = set[str]()
        for each in sorted(measurements, key=lambda each: not each.task.recipe.whole):
            if each.key in taken:
                each.key = f"{each.task.job.id}.{each.key}"
            taken.add(each.key)
    return measurements
