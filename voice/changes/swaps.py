"""Where a total is over the customer's target: what could be given up, and what each would save."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from plano.budget.surfaces import WORKS_OF_SURFACE
from plano.budget.vocabulary import Calidad, TipoAjuste
from voice.changes.trials import ProposedStep, Trials
from voice.preferences.changes import JOBS, REMOVE, SET, Change
from voice.preferences.materials import TRAITS
from voice.preferences.placement import rooms_for_material, suits
from voice.preferences.shapes import MaterialChoice

MOST_JOBS, MOST_MATERIALS = 6, 4
"""Only the dearest are offered: a long list of small savings helps nobody to decide."""


@dataclass(frozen=True)
class Swaps:
    excess: int
    steps: Sequence[ProposedStep]
    """Each priced by itself, the smallest saving first."""
    suggested: Sequence[ProposedStep]
    """A few that bring the total under the target, or all of them if nothing does."""
    total: int
    """The quote's total with the suggested swaps."""
    reaches: bool


def swaps_to_target(trials: Trials) -> Swaps | None:
    target, total = trials.prefs.presupuesto_target, trials.budget.total
    if not target or total <= target:
        return None
    groups = ([trials.step(change) for change in group] for group in _alternatives(trials))
    steps = [step for group in groups if (step := _mildest(group, total - target))]
    steps.sort(key=lambda step: -step.amount)
    excess = total - target
    # A lower quality touches everything, so it is suggested only where giving up single things is not enough.
    taken = _covering(excess, [step for step in steps if step.changes[0].param != "calidadGlobal"], trials)
    if -sum(step.amount for step in taken) < excess:
        taken = _covering(excess, steps, trials)
    total += sum(step.amount for step in taken)
    suggested = [step for step in steps if any(step.changes[0] == each.changes[0] for each in taken)]
    return Swaps(excess, steps, suggested, total, total <= target)


def _covering(excess: int, steps: Sequence[ProposedStep], trials: Trials) -> list[ProposedStep]:
    """Savings overlap (a cheaper worktop saves less at a lower quality), so each is priced after those taken."""
    taken, left = list[ProposedStep](), list(steps)
    while excess > 0:
        if not (alone := _mildest(left, excess)):
            break
        left.remove(alone)
        if (step := trials.step(alone.changes[0], taken)).amount < 0:
            taken.append(step)
            excess += step.amount
    return taken


def _mildest(steps: Sequence[ProposedStep], needed: int) -> ProposedStep | None:
    """The smallest saving that is enough, or else the largest."""
    saving = sorted((step for step in steps if step.amount < 0), key=lambda step: -step.amount)
    return next((step for step in saving if -step.amount >= needed), saving[-1] if saving else None)


def _alternatives(trials: Trials) -> Iterator[list[Change]]:
    """In groups, of which one change at most makes sense."""
    prefs, qualities = trials.prefs, list(Calidad)
    yield [Change(SET, "calidadGlobal", lower.value) for lower in qualities[: qualities.index(prefs.calidad_global)]]
    charged = [job for job in prefs.actuaciones if not job.opcional]
    # A room, a wall that has to go and the only job are what the client came for.
    spare = [job for job in charged if len(charged) > 1 and not (job.whole or job.structural)]
    euros = Counter[str]()
    for line in trials.budget.charged:
        euros.update({line.actuacion: line.importe, line.rate.ref if line.rate else "": line.importe})
    items = trials.toolkit.book.items
    yield from ([Change(REMOVE, JOBS, job.id)] for job in nlargest(MOST_JOBS, spare, lambda job: euros[job.id]))
    for choice in nlargest(MOST_MATERIALS, prefs.materials, lambda choice: euros[items[choice.codigo].rate.ref]):
        yield _other_materials(choice, trials)
    finishes = (ajuste for ajuste in prefs.ajustes if ajuste.surface and ajuste.tipo is TipoAjuste.FACTOR)
    yield from ([Change(REMOVE, "ajustes", key)] for key in dict.fromkeys(ajuste.key for ajuste in finishes))


def _other_materials(choice: MaterialChoice, trials: Trials) -> list[Change]:
    """The cheapest that suits its rooms, and the next below it in price."""
    categoria, chosen = choice.categoria, trials.materials.material_of(trials.toolkit.book.items[choice.codigo])
    laid = {line.estancia for line in trials.budget.charged if line.work in WORKS_OF_SURFACE[categoria]}
    touched = [room for room in trials.prefs.touched_rooms if room.name in laid]
    rooms = rooms_for_material(categoria, chosen, choice.rooms, touched)
    price = trials.toolkit.book.items[choice.codigo].rate.precio
    cheaper = sorted(
        (item.rate.precio, material)
        for material in TRAITS[categoria]
        if f"{categoria}.{material}" not in trials.prefs.refused_materials
        and (item := trials.materials.item_for(categoria, material, trials.prefs.calidad_global))
        and item.rate.precio < price
        and all(suits(categoria, material, room) for room in rooms)
        and rooms == rooms_for_material(categoria, material, choice.rooms, touched)
    )
    return [
        Change(SET, f"materialSelections.{categoria}", {"material": material, "estancias": list(choice.rooms)})
        for _, material in dict.fromkeys(cheaper[:1] + cheaper[-1:])
    ]
