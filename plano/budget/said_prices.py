"""A job whose price the firm has said is one line, in place of those that its recipe gives."""

from collections.abc import Mapping, Sequence

from plano.budget.measures import ONE
from plano.budget.money import figure
from plano.budget.recipes import Cookbook
from plano.budget.result import Partida
from plano.budget.takeoff import Task
from plano.budget.values import evolve
from plano.budget.vocabulary import Origen, Parte, Unidad

SAID = "Precio puesto por la empresa"


def paid_through(tasks: Sequence[Task], recipes: Cookbook) -> dict[str, Task]:
    """For each job's id, the job whose said price covers it: itself, or a whole renovation that includes it."""
    priced = [task for task in tasks if task.job.price is not None]
    found = {task.job.id: task for task in priced}
    for whole in (task for task in priced if task.recipe.whole):
        included = {name for leaf in recipes.leaves(whole.recipe.key) for name in leaf.names}
        for task in tasks:
            job = task.job
            if job.key in included and not (job.opcional or job.additional) and {*task.rooms} <= {*whole.rooms}:
                found.setdefault(job.id, whole)
    return found


def at_said_prices(lines: Sequence[Partida], payers: Mapping[str, Task]) -> list[Partida]:
    covered: dict[Task, list[Partida]] = {task: [] for task in payers.values()}
    for line in lines:
        if line.actuacion in payers:
            covered[payers[line.actuacion]].append(line)
    others = [line for line in lines if line.actuacion not in payers]
    return others + [_one_line(task, own) for task, own in covered.items()]


def _one_line(task: Task, lines: Sequence[Partida]) -> Partida:
    """The recipe's own lines still tell how much of the price is materials, and what the job stands in for."""
    job, recipe, extent = task.job, task.recipe, task.extent
    details = [job.size, job.part.label.lower() if job.part in (Parte.TECHO, Parte.PARED) else ""]
    line = Partida(
        key=job.id,
        capitulo=recipe.capitulo,
        label=recipe.label,
        cantidad=extent.quantity,
        unidad=recipe.unidad,
        precio_unitario=job.price or 0,
        origen=Origen.EXTRA,
        material_share=_material_share(lines),
        opcional=job.opcional,
        aporta_cliente=job.supplied,
        estancia=task.rooms[0].name if len(job.rooms) == 1 else "",
        medicion=SAID if extent.said else f"{SAID}. {extent.portions[0].amount.note}",
        estimada=not job.lump and any(portion.amount.estimated for portion in extent.portions),
        replaces=tuple(key for each in lines for key in each.replaces if key != job.id),
        actuacion=job.id,
    )
    if job.lump and (line.cantidad, line.unidad) != (ONE, Unidad.UD):
        details.append(f"{figure(line.cantidad)} {line.unidad.label}" if extent.said else "")
        line = evolve(line, cantidad=ONE, unidad=Unidad.PA)
    said = ", ".join(filter(None, details))
    return evolve(line, label=f"{line.label} ({said})") if said else line


def _material_share(lines: Sequence[Partida]) -> int:
    """Zero where the client brings the material, since the price that was said is then the labour's."""
    total = sum(line.importe for line in lines)
    if not total or any(line.aporta_cliente for line in lines):
        return 0
    return round(100 * sum(line.materiales for line in lines) / total)
