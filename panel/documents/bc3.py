"""The offer as FIEBDC-3/2020: a root, its chapters and their partidas, before tax.

Partidas go out with no breakdown, because estimating programs would recompute their prices from it.
"""

import re
from collections.abc import Iterator

from panel.documents.text import one_line
from plano.budget.money import euros, exact_figure, in_euros
from voice.offers.outline import Section, outline_of, reference
from voice.quotes.offer import Offer

BUDGET = "2"
# Two decimals at every step, as in the budget itself.
DECIMALS = "2\\2\\2\\3\\2\\2\\2\\2\\EUR\\", "3\\2\\\\3\\3\\\\2\\2\\2\\2\\2\\2\\2\\2\\EUR\\"
# The format has no way to escape its separators.
_SEPARATORS = str.maketrans("~|\\", "-//")


def write_bc3(offer: Offer) -> bytes:
    return ("".join(f"{record}\r\n" for record in _records(offer)) + "\x1a").encode("cp1252", errors="replace")


def _records(offer: Offer) -> Iterator[str]:
    budget, day = offer.budget, f"{offer.issued_on:%d%m%Y}"
    root = "P" + re.sub(r"[^A-Za-z0-9]", "_", offer.number)[:17] + "##"
    sections = _sections(offer)
    version = f"FIEBDC-3/2020\\{day}"
    yield _record("V", _line(offer.firm.name), version, "Plano", "", "ANSI", _line(reference(offer)), BUDGET)
    yield _record("K", DECIMALS[0], f"0\\0\\0\\0\\{budget.impuesto.tipo:f}", DECIMALS[1])
    yield _record("C", root, "", _line(offer.title), in_euros(budget.subtotal), day, "0")
    if sections:
        yield _record("D", root, "".join(f"{section.number}#\\1\\1\\" for section in sections))
    about = [offer.client.name and f"Cliente: {offer.client.name}", offer.site and f"Obra: {offer.site}", offer.notes]
    yield from _long_text(root, [*about, *_options(offer)])
    for position, section in enumerate(sections, start=1):
        chapter, lines = f"{section.number}#", section.numbered()
        yield _record("C", chapter, "", _line(section.title), in_euros(section.importe), day, "0")
        yield _record("D", chapter, "".join(f"{code}\\1\\{partida.cantidad:f}\\" for code, partida in lines))
        for place, (code, partida) in enumerate(lines, start=1):
            quantity, price = f"{partida.cantidad:f}", in_euros(partida.precio_unitario)
            yield _record("C", code, partida.unidad.value, _line(partida.label), price, day, "0")
            yield from _long_text(code, [partida.label, partida.description])
            # A hash in a measurement's comment would start a BIM identifier.
            comment = _line(partida.place).replace("#", "n.º")
            measured = f"\\{comment}\\{quantity}\\\\\\\\"
            yield _record("M", f"{chapter}\\{code}", f"{position}\\{place}\\", quantity, measured)


def _sections(offer: Offer) -> list[Section]:
    outline = outline_of(offer)
    sections = list(outline.chapters)
    if outline.adjustments:
        sections.append(Section("DTO", "Descuento" if outline.discount else "Redondeo", outline.adjustments))
    return sections


def _options(offer: Offer) -> Iterator[str]:
    """The format has no optional lines, and some readers take a quantity of zero for one: they go as text."""
    for partida in outline_of(offer).optional.lines:
        quantity = f"{exact_figure(partida.cantidad)} {partida.unidad.label}"
        yield f"Opcional, no incluido en el total: {partida.label}, {quantity}, {euros(partida.importe)}"


def _long_text(code: str, paragraphs: list[str]) -> Iterator[str]:
    if text := "\r\n".join(filter(None, map(_line, "\n".join(paragraphs).splitlines()))):
        yield _record("T", code, text)


def _line(text: str) -> str:
    return one_line(text).translate(_SEPARATORS)


def _record(letter: str, *fields: object) -> str:
    return f"~{letter}|" + "".join(f"{field}|" for field in fields)
