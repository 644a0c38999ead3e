"""What a title, a heading or a footnote says about prices: their tax, their unit, and whether they include fitting."""

import re
from decimal import Decimal

from plano.catalog.imports.words import fold, known_value

_TAX = r"(?:iva|igic|ipsi|impuestos?|vat)"
_RATE = r"(?:\(?(?:del? |al )?\d\d?(?:[.,]\d+)? ?%\)? ?(?:de )?)?"
TAX = re.compile(rf"\b{_TAX}\b")
WITHOUT_TAX = re.compile(
    rf"\b(?:sin(?: incluir)?|s ?[/.]|antes del?|excl\w*\.?|no (?:se )?(?:inclu|llev)\w+) ?(?:el )?{_RATE}{_TAX}\b"
    rf"|\b{_TAX} ?{_RATE}(?:no (?:esta |va )?inc\w*|excl\w*|a ?parte)"
)
WITH_TAX = re.compile(
    rf"\b(?:con|c ?[/.]|inc\w*\.?|llevan?) ?(?:el |un |los )?{_RATE}{_TAX}\b(?: ?{_RATE}inc\w*)?"
    rf"|\b{_TAX}[ ,]*{_RATE}(?:ya |esta |va )?inc(?:l\w*)?\b"
)
_WORK = r"(?:colocacion|instalacion|montaje|mano de obra)"
UNFITTED = re.compile(
    rf"\bsolo (?:el )?(?:suministro|material)\b|\b(?:sin|no incluyen?) (?:la |el )?(?:{_WORK}|colocar|instalar)\b"
    rf"|\b{_WORK} (?:no incluid[ao]|a ?parte)"
)
FITTED = re.compile(
    rf"\b(?:suministro|material(?:es)?) ?[ye+,] ?{_WORK}|\b(?:con|incluyen?|incluid[ao]|incluso) (?:la |el )?{_WORK}\b"
    rf"|\b{_WORK} incluid[ao]|\b(?:colocad|instalad)[ao]s?\b"
)
LOT = re.compile(
    r"(?:/|\b(?:por|el|cada|x)\b) ?(?P<lot>millar|mil|ciento|cien|1\.?000|100)\b(?![.,]\d)(?: ?(?:uds?|unidades|u)\b)?"
)
_PRICE = r"(?:€|\b(?:eur(?:os)?|precios?|pvp|tarifa)\b)"
_PRICED_BY_LOT = re.compile(rf"{_PRICE}[^\d]{{0,25}}?{LOT.pattern}|(?:\b(?:por|el) |\()(?=millar)")
_PRICED_BY = re.compile(rf"{_PRICE}.{{0,40}}?(?:[/(]|\b(?:por|el|en)\b) ?(metros? \w+|[a-z]+\d?)")
_AT_COST = re.compile(r"\b(?:precios?|tarifas?|lista(?:do)?) (?:de |a )?(?:costes?|costos?|compra)\b|^costes\b")
_PERCENT = re.compile(r"(\d\d?(?:[.,]\d+)?) ?%")


def plain(text: str) -> str:
    return re.sub(r"\bi\.v\.a\b\.?", "iva", fold(text))


def tax_included(text: str) -> bool | None:
    text = plain(text)
    return False if WITHOUT_TAX.search(text) else True if WITH_TAX.search(text) else None


def tax_rate(text: str) -> Decimal | None:
    """The percentage next to the name of the tax: a title may also state a discount."""
    text = plain(text)
    tax = TAX.search(text)
    rates = _PERCENT.findall(text[max(0, tax.start() - 10) : tax.end() + 22]) if tax else []
    is_alone = len(rates) == 1 and not re.search(r"dto|descuento|margen", text)
    return Decimal(rates[0].replace(",", ".")) if is_alone else None


def fitting_included(text: str) -> bool | None:
    text = fold(text)
    return False if UNFITTED.search(text) else True if FITTED.search(text) else None


def lot_size(word: str) -> int:
    return 100 if word in ("ciento", "cien", "100") else 1000


def lot_priced(text: str) -> int | None:
    """How many units a price is for: the 1000 of «precio por millar»."""
    match = _PRICED_BY_LOT.search(fold(text))
    return lot_size(match["lot"] or "millar") if match else None


def unit_priced(text: str) -> str | None:
    """The unit that prices are for, if the text names only one: the m2 of «Precios en €/m²»."""
    units = {known_value("unidad", written) for written in _PRICED_BY.findall(fold(text))} - {None}
    return units.pop() if len(units) == 1 else None


def at_cost(text: str) -> bool:
    return bool(_AT_COST.search(fold(text)))
