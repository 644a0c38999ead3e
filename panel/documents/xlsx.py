"""The offer as a workbook. Amounts are live formulas, stored with their results; people's text is always a string."""

from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from panel.documents.text import printable
from plano.budget.money import in_euros
from plano.budget.result import Partida
from plano.catalog.imports.spreadsheet_text import cell_text
from voice.offers.outline import Section, outline_of, reference, remarks, tax_label, total_label
from voice.quotes.offer import Offer, Party

COLUMNS = {
    "Código": 8,
    "Concepto": 52,
    "Medición": 40,
    "Unidad": 8,
    "Cantidad": 11,
    "Precio": 14,
    "Importe": 15,
    "Materiales": 15,
    "Mano de obra": 15,
}
EUROS = '#,##0.00\\ "€"'
BAND = {"bold": True, "bg_color": "#EEEEEE"}
STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 14},
    "wrapped": {"text_wrap": True},
    "quantity": {"num_format": "#,##0.00"},
    "percent": {"num_format": '0.00\\ "%"'},
    "euros": {"num_format": EUROS},
    "band": BAND,
    "band euros": BAND | {"num_format": EUROS},
}


def write_xlsx(offer: Offer) -> bytes:
    output = BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        sheet = _Sheet(book)
        outline = outline_of(offer.budget)
        sheet.heading(offer)
        sheet.totals(offer, [sheet.section(chapter) for chapter in outline.chapters], outline.discount)
        if outline.optional.partidas:
            sheet.skip()
            sheet.section(outline.optional, summed=False)
        sheet.payments(offer)
    return output.getvalue()


class _Sheet:
    """Writes from top to bottom. `_row` is the row in hand, numbered as in a formula."""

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
        self._row += 2
        self._sheet.write_row(self._row - 1, 0, COLUMNS, self._styles["band"])
        self._sheet.repeat_rows(self._row - 1)
        self.skip()

    def section(self, section: Section, *, summed: bool = True) -> str:
        """Returns the cell that holds its sum."""
        self._band(section.title)
        self._text("A", section.number, "band")
        first, last = self._row + 1, self._row + len(section.partidas)
        cell = self._formula("G", f"SUM(G{first}:G{last})", section.importe, "band euros") if summed else ""
        self.skip()
        for number, partida in section.numbered():
            self._line(number, partida)
        return cell

    def totals(self, offer: Offer, chapters: list[str], discount: Partida | None) -> None:
        budget = offer.budget
        self.skip()
        base = "+".join(chapters) or "0"
        if discount:
            base = self._total("Suma de los capítulos", base, budget.subtotal - discount.importe)
            base += "+" + self._share(discount.label, f"-{base}", float(budget.discount_percent), discount.importe)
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

    def _line(self, number: str, partida: Partida) -> None:
        row = self._row
        self._text("A", number)
        self._text("B", partida.label, "wrapped")
        self._text("C", remarks(partida), "wrapped")
        self._text("D", partida.unidad.label)
        self._number("E", float(partida.cantidad), "quantity")
        self._number("F", partida.precio_unitario / 100, "euros")
        self._formula("G", _to_the_cent(f"E{row}*F{row}"), partida.importe)
        self._formula("H", _to_the_cent(f"G{row}*{partida.material_share}/100"), partida.materiales)
        self._formula("I", f"G{row}-H{row}", partida.mano_de_obra)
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


def _to_the_cent(product: str) -> str:
    """The inner rounding clears the binary noise that would tip an exact half cent downwards."""
    return f"ROUND(ROUND({product},6),2)"


def _party(role: str, party: Party) -> str:
    details = [party.name, party.nif and f"NIF {party.nif}", party.address, party.phone, party.email]
    return f"{role}: {' · '.join(filter(None, details))}"
