"""Storing a file's lines as a quote, and the prices that a person gives to those left over."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from panel.takeoffs.valuation import Valued
from plano.budget.result import Partida
from plano.budget.vocabulary import TipoReforma
from plano.catalog.imports.reading import shorten
from plano.lib.search import search_text
from voice.leads.models import Lead
from voice.leads.own_quotes import start_quote
from voice.quotes.editing import Editor, add_conceptos, undoable, update_quote
from voice.quotes.models import Concepto, Quote
from voice.quotes.naming import MAX_NAME
from voice.quotes.reconciliation import edits_after, stored_form

SOURCE = "valoracion"
"""The key under which a line from a file says how it was first priced."""
FILE_PRICE = "precioArchivo"
UNTITLED = "Obra según mediciones"
_PRICE_KEYS = ("precioUnitario", "porcentajeMateriales", "versionPrecio", "factorZona", "coste")


@transaction.atomic
def start_from_file(lead: Lead, title: str, lines: Sequence[Valued], user: User) -> None:
    lead.tipo_reforma, editor, title = TipoReforma.OTRO, Editor(user), shorten(title, MAX_NAME) or UNTITLED
    start_quote(lead, from_nothing=True)
    update_quote(lead.quote, editor, "Pone título", title=title, job=title)
    stored = [stored_form(each.line) | {SOURCE: each.source.value, FILE_PRICE: each.passed_over} for each in lines]
    add_conceptos(lead.quote, editor, f"Carga {len(stored)} partidas de un archivo", stored)


def file_lines(quote: Quote) -> QuerySet[Concepto]:
    return quote.conceptos.filter(removed=False, computed__has_key=SOURCE)


class SettledLine(NamedTuple):
    shown: int
    """The price that the person saw."""
    line: Partida
    """The line as the person wants it."""


class Settled(NamedTuple):
    priced: int
    overtaken: list[str]
    """The lines that somebody else priced meanwhile, which are left as they are."""


def settle(quote: Quote, user: User, decisions: Mapping[int, SettledLine]) -> Settled:
    """Applies each concepto's decision. Lines still por valorar that say the same take its price too."""
    with undoable(quote, Editor(user), "Valora partidas del archivo"):
        rows = {row: row.partida for row in file_lines(quote)}
        decided = {row: decisions[row.pk] for row in rows if row.pk in decisions}
        overtaken = [row for row, decision in decided.items() if rows[row].precio_unitario != decision.shown]
        prices = {row: decision.line for row, decision in decided.items() if row not in overtaken}
        by_text = {_saying(line): line for line in prices.values()}
        for row, line in rows.items():
            if line.por_valorar and row not in prices and _saying(line) in by_text:
                prices[row] = by_text[_saying(line)]
        for row, line in prices.items():
            values = stored_form(line)
            row.edits = edits_after(row, {key: values[key] for key in _PRICE_KEYS})
            row.typed_at, row.search_text = timezone.now(), search_text(line.label)
        quote.conceptos.bulk_update(prices, ["edits", "typed_at", "search_text"])
    return Settled(len(prices), list(map(str, overtaken)))


def _saying(line: Partida) -> tuple[str, str, str]:
    return line.label, line.texto, str(line.unidad)
