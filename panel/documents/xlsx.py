"""The offer as a workbook. Amounts are live formulas, stored with their results; people's text is always a string."""

from io import BytesIO
from textwrap import wrap
from typing import Any

from xlsxwriter import Workbook

from panel.documents.text import printable
from plano.budget.money import in_euros
from plano.catalog.imports.spreadsheet_text import cell_text
from voice.offers.outline import (
    Outline,
    Section,
    outline_of,
    payment_account,
    reference,
    tax_label,
    terms_of,
    total_label,
)
from voice.quotes.offer import Offer, Party
from voice.quotes.work_lines import WorkLine

COLUMNS = {
    "Código": 12,
    "Concepto": 52,
    "Descripción": 52,
    "Unidad": 8,
    "Cantidad": 11,
    "Precio": 14,
    "Importe": 15,
    "Materiales": 15,
    "Mano de obra": 15,
}
MEASUREMENT_COLUMNS = {
    "Código": 12,
    "Concepto": 60,
    "Uds.": 9,
    "Largo": 9,
    "Ancho": 9,
    "Alto": 9,
    "Parcial": 11,
    "Total": 11,
}
ROW_POINTS, ROW_LETTERS = 15, 150
EUROS = '#,##0.00\\ "€"'
BAND = {"bold": True, "bg_color": "#EEEEEE"}
STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 14},
    "wrapped": {"text_wrap": True},
    "quantity": {"num_format": "#,##0.00##"},
    "estimate": {"num_format": '#,##0.00##"*"'},
    "percent": {"num_format": '0.00\\ "%"'},
    "euros": {"num_format": EUROS},
    "band": BAND,
    "band euros": BAND | {"num_format": EUROS},
}


def write_xlsx(offer: Offer) -> bytes:
    output = BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = _Sheet(book)
        outline = outline_of(offer)
        sheet.heading(offer)
        sheet.totals(offer, [sheet.section(chapter) for chapter in outline.chapters], outline)
        if outline.optional.lines:
            sheet.skip()
            sheet.section(outline.optional, summed=False)
        sheet.payments(offer)
        sheet.terms(offer)
        if offer.show_measurements:
            _write_measurements(book, offer, outline)
    return output.getvalue()


class _Sheet:
    """Writes a worksheet from top to bottom. `_row` is the row in hand, numbered as in a formula."""

    def __init__(self, book: Any) -> None:
        self._sheet = book.add_worksheet("Presupuesto")
        self._row = 1
        self._styles = {name: book.add_format({"valign": "top"} | style) for name, style in STYLES.items()}
        for position, width in enumerate(COLUMNS.values()):
            self._sheet.set_column(position, position, width)
        self._sheet.set_paper(9)  # A4
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)

    def skip(self) -> None:
        self._row += 1

    def heading(self, offer: Offer) -> None:
        self._text("B", offer.title, "title")
        dates = f"{offer.issued_on:%d/%m/%Y}, válido hasta el {offer.valid_until:%d/%m/%Y}"
        facts = [
            f"Presupuesto: {reference(offer)}. {dates}",
            _party("Empresa", offer.firm),
            _party("Cliente", offer.client),
        ]
        for fact in [*facts, *([f"Obra: {offer.site}"] if offer.site else [])]:
            self.skip()
            self._text("B", fact)
        if offer.summary:
            self.skip()
            self._paragraph(offer.summary)
        self._row += 2
        self._sheet.write_row(self._row - 1, 0, COLUMNS, self._styles["band"])
        self._sheet.repeat_rows(self._row - 1)
        self.skip()

    def section(self, section: Section, *, summed: bool = True) -> str:
        """Writes a section's lines, and returns the cell that holds their sum."""
        self._band(section.title)
        self._text("A", section.codigo or section.number, "band")
        first, last = self._row + 1, self._row + len(section.lines)
        cell = self._formula("G", f"SUM(G{first}:G{last})", section.importe, "band euros") if summed else ""
        self.skip()
        for number, line in section.numbered():
            self._line(line.codigo or number, line)
        return cell

    def totals(self, offer: Offer, chapters: list[str], outline: Outline) -> None:
        budget = offer.budget
        self.skip()
        base = "+".join(chapters) or "0"
        if outline.adjustments:
            base = self._total("Suma de los capítulos", base, outline.works)
        if rounding := outline.rounding:
            self._text("B", rounding.label)
            self._number("G", rounding.importe / 100, "euros")
            base += f"+G{self._row}"
            self.skip()
        if discount := outline.discount:
            base += "+" + self._share(discount.label, f"-({base})", float(budget.discount_percent), discount.importe)
        base = self._total("Base imponible", base, budget.subtotal)
        tax = self._share(tax_label(budget), base, float(budget.impuesto.tipo), budget.impuesto.importe)
        self._total(total_label(offer) if budget.charged else "Total: por valorar", f"{base}+{tax}", budget.total)

    def payments(self, offer: Offer) -> None:
        if offer.payments:
            self.skip()
            self._band("Forma de pago")
        for label, percent, importe in offer.payments:
            self.skip()
            self._text("B", label, "wrapped")
            self._number("F", float(percent), "percent")
            self._number("G", importe / 100, "euros")
        if account := payment_account(offer):
            self.skip()
            self._paragraph(account)

    def terms(self, offer: Offer) -> None:
        self._row += 2
        self._band("Condiciones")
        for heading, text in terms_of(offer).items():
            # The clause on withdrawal points to a form that only the PDF and the page carry.
            if heading != "Desistimiento":
                self.skip()
                self._paragraph(f"{heading}: {text}")

    def _paragraph(self, text: str) -> None:
        """Writes text across the sheet and sets the row's height, which a spreadsheet does not fit to a merged cell."""
        self._sheet.merge_range(f"B{self._row}:G{self._row}", "", self._styles["wrapped"])
        self._sheet.set_row(
            self._row - 1, ROW_POINTS * len([row for line in text.splitlines() for row in wrap(line, ROW_LETTERS)])
        )
        self._text("B", text, "wrapped")

    def _line(self, number: str, line: WorkLine) -> None:
        row = self._row
        self._text("A", number)
        self._text("B", line.label, "wrapped")
        self._text("C", "\n".join(filter(None, [line.description, "Por valorar." * line.por_valorar])), "wrapped")
        self._text("D", line.unidad.label)
        self._number("E", float(line.cantidad), "estimate" if line.estimada else "quantity")
        self._number("F", line.precio_unitario / 100, "euros")
        self._formula("G", _to_the_cent(f"E{row}*F{row}"), line.importe)
        self._formula("H", _to_the_cent(f"G{row}*{line.material_share}/100"), line.materiales)
        self._formula("I", f"G{row}-H{row}", line.mano_de_obra)
        self.skip()

    def _total(self, label: str, formula: str, amount: int) -> str:
        self._band(label)
        cell = self._formula("G", formula, amount, "band euros")
        self.skip()
        return cell

    def _share(self, label: str, whole: str, percent: float, amount: int) -> str:
        self._text("B", label)
        self._number("F", percent, "percent")
        cell = self._formula("G", _to_the_cent(f"{whole}*F{self._row}/100"), amount)
        self.skip()
        return cell

    def _band(self, label: str) -> None:
        self._sheet.write_row(self._row - 1, 0, [None] * len(COLUMNS), self._styles["band"])
        self._text("B", label, "band")

    def _text(self, column: str, text: str, style: str = "plain") -> None:
        self._sheet.write_string(f"{column}{self._row}", cell_text(printable(text)), self._styles[style])

    def _number(self, column: str, number: float, style: str) -> None:
        self._sheet.write_number(f"{column}{self._row}", number, self._styles[style])

    def _formula(self, column: str, formula: str, amount: int, style: str = "euros") -> str:
        cell = f"{column}{self._row}"
        self._sheet.write_formula(cell, f"={formula}", self._styles[style], float(in_euros(amount)))
        return cell


def _write_measurements(book: Any, offer: Offer, outline: Outline) -> None:
    sheet, band, row = book.add_worksheet("Mediciones"), book.add_format(BAND), 0
    for position, width in enumerate(MEASUREMENT_COLUMNS.values()):
        sheet.set_column(position, position, width)
    sheet.write_row(row, 0, MEASUREMENT_COLUMNS, band)
    for size in offer.room_sizes:
        row += 1
        sheet.write_string(row, 1, cell_text(printable(size)))
    for number, line in outline.measured:
        row += 1
        sheet.write_row(row, 2, [*[None] * 5, float(line.cantidad)], band)
        for column, text in enumerate([line.codigo or number, f"{line.label} ({line.unidad.label})"]):
            sheet.write_string(row, column, cell_text(printable(text)), band)
        for each in line.mediciones:
            row += 1
            figures = [each.unidades, each.largo, each.ancho, each.alto, each.parcial if each.factors else None]
            sheet.write_string(row, 1, cell_text(printable(each.comentario)))
            sheet.write_row(row, 2, [None if figure is None else float(figure) for figure in figures])


def _to_the_cent(product: str) -> str:
    """A formula that rounds to the cent. Its inner rounding clears the binary noise that would tip a half cent down."""
    return f"ROUND(ROUND({product},6),2)"


def _party(role: str, party: Party) -> str:
    details = [party.name, party.nif and f"NIF {party.nif}", party.address, party.phone, party.email]
    return f"{role}: {' · '.join(filter(None, details))}"
