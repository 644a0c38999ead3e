"""Preferences after a change: what follows from the choices is worked out again."""

from decimal import Decimal

from plano.budget.engine import measure_jobs
from plano.budget.money import cents
from plano.budget.prices import PriceBook
from plano.budget.recipes import cookbook
from plano.budget.takeoff import Task
from plano.budget.values import evolve
from plano.budget.vocabulary import Calidad
from voice.preferences.ajustes import ajuste_of, follows_a_material, rules_for
from voice.preferences.materials import materials_of
from voice.preferences.rooms import set_size
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia, Exclusion, Setting
from voice.preferences.summary import confidence, missing_fields, summary
from voice.preferences.views import VIEWED_EVIDENCE, WHOLE_ROOM

Prefs = AbstractedPreferences
UNRESOLVED = "ajuste:"
"""In `camposFaltantes`, the prefix of an ajuste that has no amount."""


def completed(prefs: Prefs, setting: Setting) -> Prefs:
    """The preferences with each job's measure and price, the ajustes of the chosen materials, and the summary."""
    book = setting.book
    exclusions = tuple(_named(each, book) for each in prefs.exclusions)
    prefs = evolve(prefs, actuaciones=measured_jobs(prefs, book), exclusions=exclusions)
    if prefs.materials or prefs.ajustes:
        prefs = _with_material_ajustes(prefs, setting)
    missing = missing_fields(prefs, setting.raw)
    unresolved = [name for name in prefs.campos_faltantes if name.startswith(UNRESOLVED)]
    return evolve(
        prefs,
        confianza=confidence(prefs, missing),
        resumen=summary(prefs, book),
        campos_faltantes=tuple(dict.fromkeys(missing + unresolved)),
    )


def measured_jobs(prefs: Prefs, book: PriceBook) -> tuple[Actuacion, ...]:
    tasks = measure_jobs(prefs.actuaciones, {room.id: room for room in prefs.measured_rooms}, book)
    by_id = {task.job.id: task for task in tasks}
    return tuple([_measured(job, by_id[job.id], prefs, book) for job in prefs.actuaciones if job.id in by_id])


def _measured(job: Actuacion, task: Task, prefs: Prefs, book: PriceBook) -> Actuacion:
    recipe, importe = task.recipe, None
    is_extra = not (
        recipe.whole or recipe.structural or cookbook(book).own_price(job.key, prefs.calidad_global) is None
    )
    if is_extra and job.price is not None:
        importe = job.price if job.lump else cents(task.extent.quantity * job.price)
    elif is_extra:
        prices = [
            (portion.amount.value, cookbook(book).own_price(job.key, portion.rooms[0].calidad or prefs.calidad_global))
            for portion in task.extent.portions
        ]
        amounts = [quantity * price for quantity, price in prices if price is not None]
        if amounts:
            importe = cents(sum(amounts, Decimal(0)) * task.extent.quantity / sum(quantity for quantity, _ in prices))
    return evolve(
        job,
        label=recipe.label,
        unidad=recipe.unidad,
        cantidad=task.extent.quantity,
        whole=recipe.whole,
        structural=recipe.structural,
        alias=recipe.alias,
        importe=importe,
    )


def _named(exclusion: Exclusion, book: PriceBook) -> Exclusion:
    recipe = book.recipes.get(exclusion.key)
    return evolve(exclusion, alias=WHOLE_ROOM if recipe.whole else recipe.alias) if recipe else exclusion


def _with_material_ajustes(prefs: Prefs, setting: Setting) -> Prefs:
    book = setting.book
    materials = materials_of(setting.lexicon, book)
    set_off = [
        (choice, rule)
        for choice in prefs.materials
        for rule in rules_for(f"{choice.categoria}.{materials.material_of(book.items[choice.codigo])}", book)
    ]
    rules = (book.ajustes[ajuste.key] for ajuste in prefs.ajustes)
    stale = {rule.key for rule in rules if rule.active and follows_a_material(rule)}
    if not (set_off or stale):
        return prefs
    ajustes = [ajuste for ajuste in prefs.ajustes if ajuste.key not in stale]
    proofs = [proof for proof in prefs.evidencias if not (proof.campo == "ajustes" and proof.valor in stale)]
    unresolved = []
    for choice, rule in set_off:
        if ajuste := ajuste_of(rule, choice.rooms, choice.categoria):
            ajustes.append(ajuste)
            proofs += [Evidencia("ajustes", rule.key, s) for s in prefs.sources("materialSelections", choice.codigo)]
        else:
            unresolved.append(UNRESOLVED + rule.key)
    return evolve(
        prefs,
        ajustes=tuple(dict.fromkeys(ajustes)),
        evidencias=tuple(dict.fromkeys(proofs)),
        campos_faltantes=(*prefs.campos_faltantes, *unresolved),
    )


def at_quality(prefs: Prefs, calidad: Calidad, setting: Setting) -> Prefs:
    """The preferences with each material as its item of that quality. A room with a quality of its own keeps it."""
    materials, codes = materials_of(setting.lexicon, setting.book), dict[object, str]()
    for choice in prefs.materials:
        codes[choice.codigo] = materials.at_quality(setting.book.items[choice.codigo], choice.categoria, calidad).codigo
    return evolve(
        prefs,
        calidad_global=calidad,
        materials=tuple(evolve(choice, codigo=codes[choice.codigo]) for choice in prefs.materials),
        evidencias=tuple(
            evolve(proof, valor=codes.get(proof.valor, proof.valor)) if proof.campo == "materialSelections" else proof
            for proof in prefs.evidencias
        ),
    )


def still_priced(prefs: Prefs, book: PriceBook) -> Prefs:
    """Stored preferences against today's catalog: what has been deleted since becomes por valorar."""
    gone = [job.label or job.key for job in prefs.actuaciones if job.key not in book.recipes]
    for choice in prefs.materials:
        if choice.codigo not in book.items:
            gone += [source.matched for source in prefs.sources("materialSelections", choice.codigo)] or [choice.codigo]
    return evolve(
        prefs,
        actuaciones=tuple(job for job in prefs.actuaciones if job.key in book.recipes),
        materials=tuple(choice for choice in prefs.materials if choice.codigo in book.items),
        ajustes=tuple(ajuste for ajuste in prefs.ajustes if ajuste.key in book.ajustes),
        por_valorar=tuple(dict.fromkeys((*prefs.por_valorar, *gone))),
    )


def without(prefs: Prefs, campo: str, valor: object, setting: Setting) -> Prefs:
    """The preferences as if the text had never given the value whose evidence has this `campo` and `valor`."""

    def kept(name: str, value: object) -> bool:
        return (name, str(value)) != (campo, str(valor))

    def stays(job: Actuacion) -> bool:
        return campo not in VIEWED_EVIDENCE or valor != (job.key if campo == "actuaciones" else job.alias or job.key)

    prefs = evolve(
        prefs,
        actuaciones=tuple(filter(stays, prefs.actuaciones)),
        exclusions=tuple(
            each for each in prefs.exclusions if kept("descartados", each.key) and kept("alcance", each.key)
        ),
        materials=tuple(choice for choice in prefs.materials if kept("materialSelections", choice.codigo)),
        ajustes=tuple(ajuste for ajuste in prefs.ajustes if kept("ajustes", ajuste.key)),
        estilo_render=tuple(style for style in prefs.estilo_render if kept("estiloRender", style)),
        descartados=tuple(key for key in prefs.descartados if kept("descartados", key)),
        refused_materials=tuple(key for key in prefs.refused_materials if kept("descartados", key.split(".", 1)[-1])),
        por_valorar=tuple(words for words in prefs.por_valorar if kept("porValorar", words)),
        own_lines=tuple(line for line in prefs.own_lines if kept("conceptos", line.label)),
        evidencias=tuple(proof for proof in prefs.evidencias if kept(proof.campo, proof.valor)),
    )
    raw = setting.raw
    if campo == "calidadGlobal":
        return at_quality(prefs, raw.calidad or Calidad.MEDIA, setting)
    if campo == "m2Suelo":
        return set_size(prefs, raw.m2_suelo)
    slots = {
        "urgencia": {"urgencia": raw.urgencia},
        "presupuestoTarget": {"presupuesto_target": raw.presupuesto_target},
    }
    return evolve(prefs, **slots.get(campo, {}))  # type: ignore[arg-type]
