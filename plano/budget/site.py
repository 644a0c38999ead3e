"""What the site needs because of its jobs, worked out once: protection, rubble and cleaning."""

import math
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal

from plano.budget.measures import ONE, ZERO, Amount
from plano.budget.money import figure
from plano.budget.prices import PriceBook
from plano.budget.rooms import OUTDOOR
from plano.budget.takeoff import Measurement, Task

PROTECTION, CLEANING, SMALL_SITE = "proteccion", "limpieza", "proteger_zona"
SKIP, SACK, MINIMUM = "contenedor", "saco_escombro", "minimo"
SKIP_M3, SACK_M3 = 5, 1
MOST_SACKS = 3
CARRIED_M3 = Decimal("0.15")
"""Less rubble than this leaves in the van."""
MOST_ZONES = 8


def site_works(
    measurements: Sequence[Measurement], all_in: Container[str], book: PriceBook
) -> Iterator[tuple[str, Amount]]:
    """Less what a job already has of each. The price of the jobs whose ids are `all_in` includes their share."""
    charged = [each for each in measurements if not each.task.job.opcional]
    needy = [each for each in charged if each.task.job.id not in all_in]
    tasks = list(dict.fromkeys(each.task for each in needy))
    for work, amount in (*_dust(tasks), *_rubble(needy, book, any(task.recipe.whole for task in tasks))):
        asked = sum(each.quantity for each in charged if each.work == work or (work, each.work) == (SACK, SKIP))
        value = ZERO if asked and work == SACK else amount.value - asked
        if value > 0:
            yield work, amount._replace(value=value)


def _dust(tasks: Sequence[Task]) -> Iterator[tuple[str, Amount]]:
    """A whole renovation is protected and cleaned by its floor area; a lesser job, by the room."""
    renovated = {room: None for task in tasks if task.recipe.whole and task.recipe.dusty for room in task.rooms}
    if renovated:
        area = sum((room.area for room in renovated), ZERO)
        amount = Amount(area, f"{figure(area)} m² de obra", any(room.assumed for room in renovated))
        yield from ((PROTECTION, amount), (CLEANING, amount))
    dusty = [task for task in tasks if task.recipe.dusty and not task.recipe.whole]
    rooms = {room for task in dusty if task.job.rooms for room in task.rooms if room.tipo not in OUTDOOR}
    anywhere = [task for task in dusty if not task.job.rooms and len(renovated) < 2]
    guessed = max((round(max(task.extent.portions[0].scale, ONE)) for task in anywhere), default=0)
    if zones := max(len(rooms - renovated.keys()), min(guessed, MOST_ZONES)):
        yield SMALL_SITE, Amount(Decimal(zones), "Una por cada estancia en la que se trabaja", bool(anywhere))


def _rubble(charged: Sequence[Measurement], book: PriceBook, whole: bool) -> Iterator[tuple[str, Amount]]:
    gone = {other for each in charged for other in each.replaces}
    works = ((book.works[m.work, m.calidad], m) for m in charged if not (m.leaf.own or m in gone))
    rubble = sum((work.rubble * each.quantity for work, each in works if work.rubble), ZERO)
    if rubble < CARRIED_M3:
        return
    note = f"{figure(rubble)} m³ de escombro, a"
    if whole or rubble > MOST_SACKS * SACK_M3:
        yield SKIP, Amount(Decimal(math.ceil(rubble / SKIP_M3)), f"{note} {SKIP_M3} m³ por contenedor", True)
    else:
        yield SACK, Amount(Decimal(math.ceil(rubble / SACK_M3)), f"{note} {SACK_M3} m³ por saco", True)
