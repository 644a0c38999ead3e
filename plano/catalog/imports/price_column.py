"""Which of a list's amounts is the firm's price before tax. Headings propose, and the figures below them confirm."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from plano.catalog.imports import remarks
from plano.catalog.imports.amounts import roughly
from plano.catalog.imports.columns import SAMPLE, ColumnLayout, Row
from plano.catalog.imports.reading import Unreadable
from plano.catalog.imports.words import COST_WORDS, FINAL_WORDS, SALE_WORDS

GENERAL_RATE, OTHER_RATES = 21, (10, 7, 4)
_NAMES_TAX = re.compile(r"\bi\.?v\.?a\b|impuesto", re.IGNORECASE)
_TAX_OPTION = "--tax-included PORCENTAJE (0 si son sin IVA)"


def with_price_column(layout: ColumnLayout, chosen: Mapping[str, str]) -> ColumnLayout:
    if "precio" in chosen:
        return layout
    positions = dict(layout.positions)
    proposed = [positions.pop("precio")] if "precio" in positions else layout.rivals.get("precio", [])
    if not proposed and "importe" in positions and "cantidad" not in positions:
        proposed = [positions["importe"]]
    columns = list(dict.fromkeys(_before_tax(layout, column) for column in proposed))
    for is_clear in (lambda at: layout.headings[at].taxed is not True, lambda at: not _is_a_part(layout, at)):
        columns = list(filter(is_clear, columns)) or columns
    if len(columns) == 1 and (dearer := list(_dearer(layout, columns[0]))):
        sold = [column for column in dearer if layout.headings[column].words & SALE_WORDS]
        columns = sold or [*columns, *dearer]
    rivals = {field: found for field, found in layout.rivals.items() if field != "precio"}
    if len(columns) == 1:
        positions = {field: at for field, at in positions.items() if at != columns[0]} | {"precio": columns[0]}
    elif columns:
        rivals["precio"] = columns
    return replace(layout, positions=positions, rivals=rivals)


def _figures(layout: ColumnLayout, *columns: int) -> list[list[float]]:
    rows = ([roughly(row.at(column)) or 0 for column in columns] for row in layout.body[:SAMPLE])
    return [figures for figures in rows if all(figures)]


def _holds(test: Callable[..., bool], figures: Sequence[Sequence[float]]) -> bool:
    return bool(figures) and sum(test(*row) for row in figures) >= 0.8 * len(figures)


def _other_amounts(layout: ColumnLayout, column: int) -> list[int]:
    taken = {at for field, at in layout.positions.items() if field not in ("precio", "importe")}
    return [at for at, heading in enumerate(layout.headings) if at != column and at not in taken and heading.text]


def _is_taxed_twin(layout: ColumnLayout, gross: int, net: int) -> bool:
    if layout.headings[gross].taxed is False or layout.headings[net].taxed:
        return False
    # A tenth more is as likely to be last year's price, or a margin, unless the list speaks of tax.
    speaks_of_tax = any(heading.names_tax or heading.taxed is False for heading in layout.headings)
    rates = [GENERAL_RATE, *OTHER_RATES] if speaks_of_tax else [GENERAL_RATE]

    def is_taxed(high: float, low: float) -> bool:
        return any(abs(high - low * (100 + rate) / 100) <= 0.011 for rate in rates) and high > low

    return _holds(is_taxed, _figures(layout, gross, net))


def _before_tax(layout: ColumnLayout, column: int) -> int:
    others = _other_amounts(layout, column)
    return next((other for other in others if _is_taxed_twin(layout, column, other)), column)


def _is_a_part(layout: ColumnLayout, column: int) -> bool:
    return "mano_obra" in layout.positions and "material" in layout.headings[column].words


def _dearer(layout: ColumnLayout, column: int) -> Iterator[int]:
    """The columns that may be what is charged, where a plain «Precio» is only what it is worked out from."""
    if layout.headings[column].words & SALE_WORDS or layout.headings[column].unit:
        return
    for other in _other_amounts(layout, column):
        heading = layout.headings[other]
        is_line_total = heading.field == "importe" and {"cantidad", "unidades"} & {*layout.positions, *layout.rivals}
        if heading.taxed or is_line_total or _is_taxed_twin(layout, other, column):
            continue
        if heading.words & (SALE_WORDS | FINAL_WORDS) and _holds(float.__gt__, _figures(layout, other, column)):
            yield other


def check_not_cost(layout: ColumnLayout, said: Sequence[str]) -> None:
    """Refuses a price column that nobody chose and that may be a cost. `said` is the sheet's titles and notes."""
    heading = layout.heading("precio" if "precio" in layout.positions else "material")
    has_margin = "margen" in layout.positions and layout.positions["margen"] > layout.positions.get("precio", 0)
    if heading.words & SALE_WORDS or "coste" in layout.positions:
        return
    if has_margin or heading.words & COST_WORDS or any(map(remarks.at_cost, said)):
        cause = f"«{heading.text}» parece tu coste, y no tu precio de venta. Indica cuál es la columna del precio"
        raise Unreadable(cause, "--column precio=COLUMNA")


@dataclass(frozen=True, slots=True)
class IncludedTax:
    """The tax that a column's amounts hold: one rate for all, or each row's own in another column."""

    rate: Decimal = Decimal(0)
    column: int | None = None
    is_told: bool = False

    def __bool__(self) -> bool:
        return bool(self.rate) or self.column is not None

    def taken_off(self, amount: Decimal, row: Row) -> Decimal:
        """The amount before tax. What a row says of its own price beats what the sheet says of all."""
        rate = self.rate if self.column is None else _rate_in(row, self.column)
        for text in () if self.is_told else (c for c in row.cells if isinstance(c, str) and _NAMES_TAX.search(c)):
            if (is_included := remarks.tax_included(text)) is not None:
                rate = (remarks.tax_rate(text) or rate or None) if is_included else Decimal(0)
        if rate is None:
            raise Unreadable("falta el tipo de IVA que incluye su precio", _TAX_OPTION)
        return amount * 100 / (100 + rate) if rate else amount


def _rate_in(row: Row, column: int) -> Decimal | None:
    # A spreadsheet stores the 21 % that it shows as 0.21.
    value = roughly(row.at(column))
    rate = None if value is None else round(value * 100 if value < 1 else value, 2)
    return Decimal(int(rate)) if rate is not None and rate in (0, GENERAL_RATE, *OTHER_RATES) else None


def included_tax(layout: ColumnLayout, field: str, said: Sequence[str], told: Decimal | None) -> IncludedTax:
    heading, column = layout.heading(field), layout.positions.get(field)
    if told is not None and field == "precio":
        return IncludedTax(told, is_told=True)
    others = [] if column is None else _other_amounts(layout, column)
    if heading.taxed is False or any(_is_taxed_twin(layout, other, layout.positions[field]) for other in others):
        return IncludedTax()
    unread = [each.text for at, each in enumerate(layout.headings) if at != column and not _figures(layout, at)]
    claims = {True} if heading.taxed else {remarks.tax_included(text) for text in (*said, *unread)} - {None}
    # «PVP» beside a column of tax, like «Precio + IVA», is written for prices with it and for prices without.
    is_unclear = heading.names_tax or ("iva" in layout.positions and "pvp" in heading.words)
    if claims == {False} or not (claims or is_unclear):
        return IncludedTax()
    if told is not None:
        return IncludedTax(told, is_told=True)
    if claims == {True}:
        texts = (heading.text, *said, layout.heading("iva").text)
        rates = {rate for text in texts if (rate := remarks.tax_rate(text))}
        if (at := layout.positions.get("iva")) is not None and all(
            _rate_in(row, at) is not None for row in layout.body[:SAMPLE] if roughly(row.at(at))
        ):
            return IncludedTax(column=at)
        if len(rates) == 1:
            return IncludedTax(rates.pop())
        raise Unreadable("Los precios llevan el IVA incluido, y no consta cuál. Indica su porcentaje", _TAX_OPTION)
    raise Unreadable(f"No queda claro si «{heading.text}» incluye el IVA. Indica cuál incluye, o ninguno", _TAX_OPTION)
