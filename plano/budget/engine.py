"""`compute_budget`: each job measured, taken off by its recipe and priced, and then what the site needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from plano.budget.inputs import BudgetInputs, Job
from plano.budget.lines import Pricer, item_of, job_lines, site_line
from plano.budget.measures import ONE, Amount
from plano.budget.money import euros, figure
from plano.budget.overlaps import settled
from plano.budget.prices import PriceBook
from plano.budget.provinces import PROVINCES
from plano.budget.quantities import extent_of, rooms_of
from plano.budget.recipes import cookbook
from plano.budget.result import BudgetResult, Partida
from plano.budget.rooms import Room
from plano.budget.said_prices import at_said_prices, paid_through
from plano.budget.site import MINIMUM, site_works
from plano.budget.takeoff import Task, take_off
from plano.budget.tax import territory_of
from plano.budget.vocabulary import Unidad


def compute_budget(inputs: BudgetInputs, book: PriceBook) -> BudgetResult:
    plans, recipes = {plan.room.id: plan for plan in inputs.rooms}, cookbook(book)
    tasks = measure_jobs(inputs.jobs, {room_id: plan.room for room_id, plan in plans.items()}, book)
    taken_off = [each for task in tasks for each in take_off(task, plans, inputs.calidad, recipes)]
    measurements = settled(taken_off, tasks, book)
    pricer, lines, rendered = Pricer(inputs, book), list[Partida](), dict[str, None]()
    for measured in measurements:
        item = item_of(measured, book)
        lines += job_lines(measured, item, pricer)
        if item and item.descriptor_render:
            rendered[item.descriptor_render] = None
    if payers := paid_through(tasks, recipes):
        lines = at_said_prices(lines, payers)
    for work, amount in site_works(measurements, payers, book):
        lines.append(site_line(book.works[work, inputs.calidad], amount, pricer))
    tasks = [task for task in tasks if not (task.job.id in payers and payers[task.job.id].job.lump)]
    assumed = list({room: None for task in tasks if task.extent.sized for room in task.rooms if room.assumed})
    guessed = [task for task in tasks if _guessed(task)]
    return BudgetResult(
        lines=tuple(lines) if payers else (*lines, *_minimum(lines, pricer)),
        tax_rule=book.taxes[territory_of(inputs.provincia)],
        tax_conditions=inputs.tax_conditions,
        rough=bool(assumed) or any(task.recipe.unidad is not Unidad.UD for task in guessed),
        materiales_render=tuple(rendered),
        avisos=tuple(_avisos(assumed, guessed, pricer)),
    )


def measure_jobs(jobs: Sequence[Job], rooms: Mapping[str, Room], book: PriceBook) -> list[Task]:
    """Each job with its measure, leaving out the jobs whose rooms are gone."""
    renovated = {room for job in jobs if book.recipes[job.key].whole and not job.opcional for room in job.rooms}
    tasks = []
    for job in jobs:
        recipe = book.recipes[job.key]
        if places := rooms_of(job, recipe, rooms):
            tasks.append(Task(job, recipe, places, extent_of(job, recipe, places, renovated)))
    return tasks


def _guessed(task: Task) -> bool:
    """Neither said nor measured. A structural work of the usual size is what the form's checkbox asks for."""
    extent = task.extent
    return not (extent.said or extent.sized or task.recipe.structural) and extent.portions[0].amount.estimated


def _minimum(lines: Sequence[Partida], pricer: Pricer) -> list[Partida]:
    work = pricer.book.works[MINIMUM, pricer.inputs.calidad]
    least, charged = pricer.in_zone(work.rate.precio), 0
    for line in lines:
        charged += 0 if line.opcional else line.mano_de_obra if line.aporta_cliente else line.importe
        if charged >= least:
            return []
    amount = Amount(ONE, f"Lo que falta hasta el mínimo de {euros(least)}")
    return [replace(site_line(work, amount, pricer), minimum=least)] if lines else []


def _avisos(assumed: Sequence[Room], guessed: Sequence[Task], pricer: Pricer) -> Iterator[str]:
    inputs = pricer.inputs
    if any(room.apportioned for room in assumed):
        home = sum(plan.room.area for plan in inputs.rooms if plan.room.in_home)
        yield f"Faltan los m² de la vivienda: se calcula con {figure(home)} m², y la horquilla es más ancha."
    for room in assumed:
        if not room.apportioned:
            yield f"Faltan los m² de «{room.name}»: se calcula con {figure(room.area)} m², y la horquilla es más ancha."
    for task in guessed:
        yield f"«{task.recipe.label}»: la cantidad es una estimación."
    if inputs.provincia and pricer.zone_factor != 1:
        yield f"Cada precio lleva el factor de zona de {PROVINCES[inputs.provincia]}: × {figure(pricer.zone_factor)}."
