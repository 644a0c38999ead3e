"""Rows that come with no header, as when they are copied from a spreadsheet, a PDF or a message."""

import re
from collections.abc import Sequence
from itertools import permutations

from plano.catalog.imports.amounts import Cell, as_text, is_amount, roughly
from plano.catalog.imports.columns import SAMPLE, Row, filled_cells, is_figure, is_unit, mostly
from plano.catalog.imports.reading import tidy

LINE_HEADER = Row(0, ["Código", "Descripción", "Unidad", "Cantidad", "Precio"])
LONGEST_LINE = 2_000
_NUMBER = r"\d[\d.,]{0,20}"
_GAP = r"(?<![\s:,;.–-])[\s:,;.–-]++"
_CODE = r"(?:(?P<code>(?=[\w.-]*\d)(?:[A-Z][\w.-]*|\d+(?:\.\d+)+\.?))\s+|[-•*·]\s*|\d+[.)]\s+)?"
_UNIT = r"(?P<unit>metros? (?:cuadrados?|lineales|c[uú]bicos?)|[^\W\d][\w²³.]{0,9})"
_PRICE = rf"(?:\s+(?:a |x |× )?(?P<price>{_NUMBER}) ?(?:€|euros?)?(?:/\S+)?(?:\s+=? ?{_NUMBER} ?€?)?)?\.?"
_SAID_PRICE = rf"(?:\s+(?:a|x|×) (?P<price>{_NUMBER}) ?(?:€|euros?)?(?:/\S+)?)?\.?"
_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"(?:[-•*·]\s*)?(?P<quantity>{_NUMBER}) ?{_UNIT}\s+(?:de\s+)?(?P<name>.+?)(?<![\d,.]){_SAID_PRICE}",
        rf"{_CODE}{_UNIT}\s+(?P<name>.+?)\s+(?P<quantity>{_NUMBER}){_PRICE}",
        rf"{_CODE}(?P<name>.+?){_GAP}(?<![\d][.,])(?P<quantity>{_NUMBER}) ?{_UNIT}{_PRICE}",
        rf"{_CODE}(?P<name>.+?){_GAP}{_UNIT}\s+(?P<quantity>{_NUMBER}){_PRICE}",
    )
]
_COUNTED = re.compile(rf"(?:[-•*·]\s*)?(?P<quantity>[1-9]\d{{0,2}}) (?P<name>[a-záéíóúñ].+?){_SAID_PRICE}")


def rows_of_lines(text: str) -> list[Row]:
    """Rows under `LINE_HEADER`, from lines such as «45 m2 de alicatado» or «Alicatado: 45 m2».

    Any other line is left whole, as a name.
    """
    lines = ((number, tidy(line)) for number, line in enumerate(text.splitlines(), start=1))
    return [Row(number, _cells(line)) for number, line in lines if line]


def _cells(line: str) -> list[Cell]:
    matches = [shape.fullmatch(line) for shape in _SHAPES] if len(line) <= LONGEST_LINE else []
    # «01.02 m2 Solado 12» opens with a code, and «1.20 m2 de solado» with a quantity.
    found = [match for match in matches if match and is_unit(match["unit"])]
    best = next((match for match in found if match.groupdict().get("code")), found[0] if found else None)
    if not (match := best or _COUNTED.fullmatch(line[:LONGEST_LINE])):
        return ["", line, "", "", ""]
    parts = match.groupdict()
    name = parts["name"][0].upper() + parts["name"][1:]
    quantity, price = (text.rstrip(".,") for text in (parts["quantity"], parts["price"] or ""))
    return [parts.get("code") or "", name, parts.get("unit", "ud"), quantity, price]


def guessed_header(rows: Sequence[Row]) -> Row | None:
    """The headings that the columns would have, judging by what they hold."""
    width = max(len(row.cells) for row in rows)
    columns = [filled_cells(rows, position) for position in range(width)]
    unit = next((at for at, cells in enumerate(columns) if mostly(is_unit, cells)), None)
    lengths = [sum(len(as_text(cell)) for cell in cells if not is_amount(cell)) for cells in columns]
    name = max((at for at in range(width) if at != unit), key=lengths.__getitem__, default=None)
    if name is None or not lengths[name]:
        return None
    numbers = [at for at, cells in enumerate(columns) if at not in (name, unit) and mostly(is_figure, cells)]
    code = next((at for at in range(name) if at != unit and columns[at]), None)
    if code in numbers and (numbers == [code] or (unit == code + 1 and not _is_numbering(columns[code]))):
        code = None
    figures = _figure_columns(rows, [at for at in numbers if at != code])
    if not figures:
        return None
    named = {code: "Código", name: "Descripción", unit: "Unidad"} | figures
    return Row(0, [named.get(at, "") for at in range(width)])


def _is_numbering(cells: Sequence[Cell]) -> bool:
    codes = [as_text(cell) for cell in cells]
    is_rising = len(codes) > 1 and codes == sorted(set(codes), key=lambda code: (len(code), code))
    return is_rising or any(re.match(r"0\d", code) for code in codes)


def _figure_columns(rows: Sequence[Row], numbers: Sequence[int]) -> dict[int | None, str]:
    """Headings for the columns of numbers. Among more than two, only quantity × price = amount shows which is which."""
    if len(numbers) <= 2:
        return dict(zip(numbers, ["Cantidad", "Precio"], strict=False))
    for trio in permutations(numbers[-5:], 3):
        figures = [[roughly(row.at(at)) or 0 for at in trio] for row in rows[:SAMPLE]]
        fits = [abs(a * b - product) < 0.011 for a, b, product in figures if a and b]
        if trio[0] < trio[1] and fits and all(fits):
            return dict(zip(trio, ["Cantidad", "Precio", "Importe"], strict=True))
    return {}
