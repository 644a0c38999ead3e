"""The price list inside a BC3 file: its partidas, and the materials, labour and plant that they are made of."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from plano.budget.limits import MAX_CENTS
from plano.budget.money import cents, euros
from plano.catalog.imports.bc3.costs import MATERIAL, Costs, is_percentage
from plano.catalog.imports.bc3.records import Concept, Database, parse
from plano.catalog.imports.reading import (
    MAX_CODE,
    MAX_EUROS,
    MAX_NAME,
    MAX_UNIT,
    FilePosition,
    PriceFile,
    PriceRow,
    Problem,
    shorten,
    tidy,
    to_cents,
)
from plano.catalog.imports.remarks import fitting_included
from plano.catalog.imports.words import unit_of


def read_bc3(text: str, with_overheads: bool | None) -> PriceFile:
    database = parse(text)
    costs = Costs(database)
    rows, problems, notes = [], [], file_notes(database)
    for code, concept in database.concepts.items():
        place = FilePosition(concept.row)
        if missing := costs.incomplete.get(code):
            outcome = "no cuenta en el total" if code in costs.chapters else "vale el precio que declara"
            notes.append(Problem(f"«{code}» usa «{shorten(missing)}», que no está en el archivo: {outcome}.", place))
        if code in costs.chapters or is_percentage(code):
            continue
        price = costs.price(code)
        if to_cents(price) <= 0:
            why = "su precio es negativo" if price < 0 else "no tiene precio o no llega a un céntimo"
            notes.append(Problem(f"se omite «{shorten(code)}»: {why}.", place))
        elif len(code) > MAX_CODE:
            problems.append(Problem(f"el código «{shorten(code)}» pasa de {MAX_CODE} caracteres.", place))
        elif price > MAX_EUROS:
            notes.append(Problem(f"se omite «{code}»: su precio pasa de {euros(MAX_EUROS * 100)}.", place))
        else:
            rows.append(_row(concept, database, costs))
    notes += _drift_notes(rows, database, costs)
    root, overheads, questions = costs.root, database.overheads, []
    if overheads and with_overheads is None:
        cause = f"El archivo declara {overheads}, que sus precios no llevan. Indica si se les aplican."
        questions.append(Problem(cause, option="--overheads o --no-overheads"))
    elif with_overheads:
        rows = [replace(row, precio=max(0, min(cents(row.precio * overheads.factor), MAX_CENTS))) for row in rows]
    return PriceFile(
        rows,
        problems,
        notes,
        is_bc3=True,
        total=to_cents(costs.price(root.code)) if root else None,
        stated_total=to_cents(root.price) if root and root.price else None,
        overheads=overheads,
        questions=questions,
    )


def _row(concept: Concept, database: Database, costs: Costs) -> PriceRow:
    cost, price = costs[concept.code], costs.price(concept.code)
    name = concept.summary or tidy(database.texts.get(concept.code, "")) or concept.code
    # Only the kinds of a concept's ingredients tell supply from fitted; without them the person is asked.
    fitted = True if cost.work > 0 else False if concept.kind == MATERIAL else fitting_included(name)
    return PriceRow(
        FilePosition(concept.row),
        codigo=concept.code,
        nombre=shorten(name, MAX_NAME),
        precio=to_cents(price),
        unidad=unit_of(concept.unit)[:MAX_UNIT] or None,
        fitted=fitted,
        material_share=max(0, min(100, to_cents(cost.materials / price))) if cost.work > 0 else None,
    )


def _drift_notes(rows: list[PriceRow], database: Database, costs: Costs) -> Iterator[Problem]:
    for row in rows:
        stated = to_cents(database.concepts[row.codigo].price or Decimal(0))
        # Programs differ on whether the price that they state carries the indirect costs.
        if stated and min(abs(stated - row.precio), abs(stated - to_cents(costs[row.codigo].direct))) > 1:
            cause = f"«{row.codigo}» declara {euros(stated)}, pero su descomposición da {euros(row.precio)}."
            yield Problem(cause, row.place)


def file_notes(database: Database) -> list[Problem]:
    repeated = [
        Problem(f"el código «{shorten(code)}» se repite con otro contenido: solo cuenta el último.", FilePosition(row))
        for code, row in database.repeated.items()
    ]
    return _currency_notes(database) + repeated


def _currency_notes(database: Database) -> list[Problem]:
    if database.currency and not database.currency.upper().startswith("EU"):
        return [Problem(f"El archivo declara la divisa «{shorten(database.currency)}»; sus precios no se convierten.")]
    if not database.currency and database.version.endswith(("/95", "/98")):
        return [Problem("El formato del archivo es anterior al euro: comprueba que sus precios no son pesetas.")]
    return []
