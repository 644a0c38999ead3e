"""A firm's price list as a file that it can edit and import again."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from xlsxwriter import Workbook

from plano.budget.money import in_euros
from plano.catalog.imports.columns import FIELDS
from plano.catalog.imports.spreadsheet_text import cell_text, guarded
from plano.catalog.models import CatalogItem
from plano.firms.models import Firm

Row = list[str | int | Decimal]
_WIDTHS = {"codigo": 26, "nombre": 60, "descriptor_render": 50}


def _rows(firm: Firm, with_costs: bool) -> Iterator[Row]:
    for item in CatalogItem.objects.filter(firm=firm, active=True).values(*FIELDS).iterator():
        item |= {
            "precio": in_euros(item["precio"]),
            "coste": in_euros(item["coste"]) if with_costs and item["coste"] is not None else "",
            # A blank category would be inferred from the name when the file is imported again.
            "categoria": item["categoria"] or "sin categoría",
            "fitted": "sí" if item["fitted"] else "no",
        }
        yield [item[field] for field in FIELDS]


def export_csv(firm: Firm, *, with_costs: bool = True) -> bytes:
    """The firm's items as CSV, with the separators and the byte order mark that Excel expects in Spain."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(FIELDS.values())
    for row in _rows(firm, with_costs):
        writer.writerow(guarded(cell) if isinstance(cell, str) else str(cell).replace(".", ",") for cell in row)
    return text.getvalue().encode("utf-8-sig")


def export_xlsx(firm: Firm, *, with_costs: bool = True) -> bytes:
    output = io.BytesIO()
    with Workbook(output, {"constant_memory": True}) as book:
        write_sheet(
            book, "Precios", {name: _WIDTHS.get(field, 13) for field, name in FIELDS.items()}, _rows(firm, with_costs)
        )
    return output.getvalue()


def write_sheet(book: Workbook, title: str, widths: Mapping[str, int], rows: Iterable[Row]) -> None:
    """Adds a sheet of rows to the workbook. `widths` gives the headings, each with its column's width."""
    sheet, money = book.add_worksheet(title), book.add_format({"num_format": "#,##0.00"})
    for position, width in enumerate(widths.values()):
        sheet.set_column(position, position, width)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, widths, book.add_format({"bold": True}))
    for number, row in enumerate(rows, start=1):
        for position, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write_number(number, position, cell, money if isinstance(cell, Decimal) else None)
            elif cell:
                sheet.write_string(number, position, cell_text(cell))
