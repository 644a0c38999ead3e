"""The offer as a PDF. Its text reaches offer.typ as JSON, so nothing that a person typed is ever markup."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage

from panel.documents.text import one_line, printable, without_emoji
from plano.budget.money import euros, exact_figure, figure
from plano.budget.result import Medicion
from plano.catalog.imports.reading import shorten
from plano.lib.images import clean_image
from voice.offers.outline import (
    Outline,
    Section,
    Stamp,
    long_date,
    outline_of,
    payment_account,
    quantity_of,
    reference,
    tax_label,
    terms_of,
    total_label,
)
from voice.offers.withdrawal import notice_of
from voice.quotes.offer import Offer, Party
from voice.quotes.work_lines import WorkLine

TEMPLATE = Path(__file__).with_name("offer.typ")
PHOTO_SIDE = 900


def write_pdf(offer: Offer, logo: bytes | None, stamp: Stamp | None = None) -> bytes:
    # Typst takes 7 MB and loads in 5 ms, so it waits for the first document.
    from panel.documents.typesetting import typeset

    photos = {f"photo-{position}.jpg": photo for position, photo in enumerate(_photos(offer))}
    content = _cleaned(_content(offer) | {"stamp": stamp and asdict(stamp)}) | {"logo": bool(logo), "photos": [*photos]}
    files = {TEMPLATE.name: TEMPLATE.read_bytes(), "offer.json": json.dumps(content).encode(), "logo": logo or b""}
    return typeset(TEMPLATE.name, files | photos)


def _photos(offer: Offer) -> Iterator[bytes]:
    """The offer's photos, small enough to mail.

    One that the firm has deleted since sending is left out of the PDF of what was agreed.
    """
    for name in filter(default_storage.exists, offer.photos):
        with default_storage.open(name) as stored:
            yield clean_image(stored, longest_side=PHOTO_SIDE)


def _content(offer: Offer) -> dict[str, Any]:
    budget, outline = offer.budget, outline_of(offer)
    totals = [["Base imponible", euros(budget.subtotal)], [tax_label(budget), euros(budget.impuesto.importe)]]
    materials = sum(line.materiales for line in outline.lines)
    payments = offer.payments if budget.charged else []
    if adjustments := [[line.label, euros(line.importe)] for line in outline.adjustments]:
        totals[:0] = [["Suma de los capítulos", euros(outline.works)], *adjustments]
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
        "summary": offer.summary,
        "priced": offer.show_line_prices,
        "chapters": [_section(chapter, priced=offer.show_line_prices) for chapter in outline.chapters],
        # Nobody can choose an option without knowing what it costs.
        "optional": _section(outline.optional, priced=True),
        "totals": totals if budget.charged else [],
        "split": _split(materials, outline.works - materials),
        "total": euros(budget.total) if budget.charged else "Por valorar",
        "total_label": total_label(offer),
        "total_caption": total_label(offer)
        + (" sin impuestos" if budget.tax_rule.rate is None else ", impuestos incluidos"),
        "payments": [[label, f"{figure(percent)} %", euros(importe)] for label, percent, importe in payments],
        "account": payment_account(offer),
        "terms": [[heading, text] for heading, text in terms_of(offer).items()],
        "room_sizes": offer.room_sizes,
        "annex": _annex(outline) if offer.show_measurements else [],
        "withdrawal": (notice := notice_of(offer)) and asdict(notice),
    }


def _party(party: Party) -> dict[str, Any]:
    details = [party.nif and f"NIF {party.nif}", party.address, " · ".join(filter(None, [party.phone, party.email]))]
    return {"name": party.name, "details": list(filter(None, details))}


def _section(section: Section, *, priced: bool) -> dict[str, Any]:
    lines = [
        {
            "number": line.codigo or number,
            "label": one_line(line.label),
            "description": line.description,
            "split": _split(line.materiales, line.mano_de_obra) if priced else "",
            "figures": [quantity_of(line), *(_amounts(line) if priced else ())],
        }
        for number, line in section.numbered()
    ]
    number = section.codigo or section.number
    return {"number": number, "title": section.title, "amount": euros(section.importe), "lines": lines}


def _amounts(line: WorkLine) -> list[str]:
    return ["", "Por valorar"] if line.por_valorar else [euros(line.precio_unitario), euros(line.importe)]


def _split(materials: int, labour: int) -> str:
    """A price split into materials and labour, which consumer rules ask for wherever it holds both."""
    return f"Materiales {euros(materials)} · mano de obra {euros(labour)}" if materials > 0 and labour > 0 else ""


def _annex(outline: Outline) -> list[dict[str, Any]]:
    def row(each: Medicion) -> list[str]:
        factors = [each.unidades, each.largo, each.ancho, each.alto]
        figures = [*(factors if len(each.factors) > 1 else [None] * 4), each.parcial if each.factors else None]
        return [one_line(each.comentario), *("" if value is None else exact_figure(value) for value in figures)]

    return [
        {
            "number": line.codigo or number,
            "label": one_line(line.label),
            "quantity": quantity_of(line),
            "rows": [row(each) for each in line.mediciones],
        }
        for number, line in outline.measured
    ]


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cleaned(item) for item in value]
    return without_emoji(printable(value)) if isinstance(value, str) else value
