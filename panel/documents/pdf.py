"""The offer as a PDF. Its text reaches offer.typ as JSON, so nothing that a person typed is ever markup."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import font_source_sans_pro
import typst

from panel.documents.text import one_line, printable, without_emoji
from plano.budget.money import euros, figure
from plano.catalog.imports.reading import shorten
from voice.offers.outline import (
    Section,
    Stamp,
    long_date,
    outline_of,
    reference,
    remarks,
    split_of,
    tax_label,
    terms_of,
    total_label,
)
from voice.offers.withdrawal import notice_of
from voice.quotes.offer import Offer, Party

TEMPLATE = Path(__file__).with_name("offer.typ")


def write_pdf(offer: Offer, logo: bytes | None, stamp: Stamp | None = None) -> bytes:
    content = _cleaned(_content(offer) | {"stamp": stamp and asdict(stamp)}) | {"logo": bool(logo)}
    files = {TEMPLATE.name: TEMPLATE.read_bytes(), "offer.json": json.dumps(content).encode(), "logo": logo or b""}
    # Typst can read nothing outside the folder of its main file.
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        return typst.compile(Path(folder, TEMPLATE.name), font_paths=_fonts())


@cache
def _fonts() -> typst.Fonts:
    """The system's fonts serve only for alphabets that ours lacks."""
    return typst.Fonts(font_paths=[font_source_sans_pro.font_directory])


def _content(offer: Offer) -> dict[str, Any]:
    budget, outline = offer.budget, outline_of(offer.budget)
    totals = [["Base imponible", euros(budget.subtotal)], [tax_label(budget), euros(budget.impuesto.importe)]]
    split = [
        ["Materiales, sin impuestos", euros(budget.materiales)],
        ["Mano de obra, sin impuestos", euros(outline.works - budget.materiales)],
    ]
    payments = offer.payments if budget.charged else []
    if discount := outline.discount:
        totals[:0] = [["Suma de los capítulos", euros(outline.works)], [discount.label, euros(discount.importe)]]
    return {
        "color": offer.color,
        "title": offer.title,
        "reference": reference(offer),
        "footer": f"{shorten(one_line(offer.firm.name))} · Presupuesto · {reference(offer)}",
        "issued": long_date(offer.issued_on),
        "valid_until": long_date(offer.valid_until),
        "firm": _party(offer.firm),
        "client": _party(offer.client),
        "site": offer.site,
        "priced": offer.show_line_prices,
        "chapters": [_section(chapter, priced=offer.show_line_prices) for chapter in outline.chapters],
        # Nobody can choose an option without knowing what it costs.
        "optional": _section(outline.optional, priced=True),
        "totals": totals if budget.charged else [],
        "split": split if budget.charged else [],
        "total": euros(budget.total) if budget.charged else "Por valorar",
        "total_caption": total_label(offer)
        + (" sin impuestos" if budget.tax_rule.rate is None else ", impuestos incluidos"),
        "payments": [[label, f"{figure(percent)} %", euros(importe)] for label, percent, importe in payments],
        "terms": [[heading, text] for heading, text in terms_of(offer).items()],
        "withdrawal": (notice := notice_of(offer)) and asdict(notice),
    }


def _party(party: Party) -> dict[str, Any]:
    details = [party.nif and f"NIF {party.nif}", party.address, " · ".join(filter(None, [party.phone, party.email]))]
    return {"name": party.name, "details": list(filter(None, details))}


def _section(section: Section, *, priced: bool) -> dict[str, Any]:
    lines = [
        {
            "number": number,
            "label": one_line(partida.label),
            "remarks": one_line(remarks(partida)),
            "split": split_of(partida) if priced else "",
            "quantity": f"{figure(partida.cantidad)} {partida.unidad.label}",
            "amounts": [euros(partida.precio_unitario), euros(partida.importe)] if priced else [],
        }
        for number, partida in section.numbered()
    ]
    return {"number": section.number, "title": section.title, "amount": euros(section.importe), "lines": lines}


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(item) for item in value]
    return without_emoji(printable(value)) if isinstance(value, str) else value
