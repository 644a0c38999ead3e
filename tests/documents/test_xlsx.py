import re
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from io import BytesIO

from hypothesis import given, settings
from openpyxl import load_workbook

from panel.documents import render
from tests.documents.offers import HOSTILE, any_offer, line, offer_of


def sheet_of(offer, **options):
    return load_workbook(BytesIO(render(offer, "xlsx")), **options).active


def recalculated(sheet):
    """A reader of cells that works out our formulas, as a spreadsheet would on opening the file."""

    @cache
    def value(name):
        content = sheet[name].value
        if not isinstance(content, str):
            return Decimal(str(content))
        formula = re.sub(r"SUM\((\w+:\w+)\)", lambda m: "+".join(c.coordinate for (c,) in sheet[m[1]]), content[1:])
        formula = re.sub(r"\d+\.\d+", r"exact('\g<0>')", formula)
        names = {"value": value, "exact": Decimal, "ROUND": rounded}
        return eval(re.sub(r"[A-I]\d+", r"value('\g<0>')", formula), names)

    def rounded(number, places):
        return Decimal(number).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)

    return value


@settings(max_examples=25)
@given(any_offer)
def test_formulas_and_their_stored_results_give_the_budget_to_the_cent(offer):
    sheet, stored = sheet_of(offer), sheet_of(offer, data_only=True)
    value = recalculated(sheet)
    formulas = [cell.coordinate for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    assert [value(name) for name in formulas] == [Decimal(str(stored[name].value)) for name in formulas]
    amounts = {cell.value: f"G{cell.row}" for cell in sheet["B"]}
    assert value(amounts["Base imponible"]) * 100 == offer.budget.subtotal
    assert value(amounts["Total"]) * 100 == offer.budget.total


def test_peoples_text_stays_text():
    texts = [HOSTILE, "{=1+1}", "https://example.com", "<r><t>x</t></r>", "@SUM(A1)"]
    sheet = sheet_of(offer_of([line(text, 1, "ud", 100) for text in texts]))
    strings = [cell.value.strip() for cell in sheet["B"] if cell.data_type == "s" and not cell.hyperlink]
    assert set(texts) <= set(strings)
