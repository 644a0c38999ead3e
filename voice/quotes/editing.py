"""Every change to a quote: one writer at a time, never over someone else's change, and always on the record."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from plano.budget.limits import MAX_CENTS
from plano.budget.money import euros
from plano.budget.result import Partida
from plano.budget.vocabulary import Origen
from plano.budget.wire import Json
from voice.preferences.changes import Change
from voice.quotes.budgets import budget_of
from voice.quotes.models import Concepto, Quote, QuoteEvent
from voice.quotes.pricing import Toolkit
from voice.quotes.recalculation import recalculate
from voice.quotes.reconciliation import stored_form
from voice.quotes.review import pricing_of

MAX_CONCEPTOS = 1_000
MAX_TOTAL = 100 * MAX_CENTS


class StaleQuote(ValidationError):
    def __init__(self) -> None:
        super().__init__("Otra persona ha cambiado este presupuesto mientras lo editabas. Revísalo y repite tu cambio.")


@dataclass(frozen=True)
class Editor:
    """Who makes a change, and the revision that they were looking at. The product's own changes have neither."""

    user: User | None = None
    revision: int | None = None


@contextmanager
def editing(quote: Quote, editor: Editor, action: str) -> Iterator[None]:
    """Reloads `quote` under its lock; afterwards saves it with its new total."""
    with transaction.atomic():
        quote.refresh_from_db(from_queryset=Quote._base_manager.select_for_update())
        if editor.revision not in (None, quote.revision):
            raise StaleQuote
        before = quote.total
        yield
        conceptos = list(quote.conceptos.all())
        budget = budget_of(quote, conceptos)
        quote.total, quote.revision = budget.total, quote.revision + 1
        quote.pricing = pricing_of(budget, quote.preferences, conceptos)
        if abs(quote.total) > MAX_TOTAL:
            raise ValidationError(f"Un presupuesto no puede pasar de {euros(MAX_TOTAL)}.")
        quote.save()
        QuoteEvent(quote=quote, user=editor.user, action=action, total_before=before, total_after=quote.total).save()


def add_concepto(quote: Quote, editor: Editor, partida: Partida, **values: Any) -> Concepto:
    return add_conceptos(quote, editor, f"Añade «{partida.label}»", [stored_form(partida) | values])[0]


def add_conceptos(quote: Quote, editor: Editor, action: str, lines: Sequence[Json]) -> list[Concepto]:
    """Manual lines, each a partida's `stored_form`, at the end and in that order. They get keys of their own."""
    with editing(quote, editor, action):
        positions = list(quote.conceptos.values_list("position", flat=True))
        if len(positions) + len(lines) > MAX_CONCEPTOS:
            raise ValidationError(f"Un presupuesto admite {MAX_CONCEPTOS} conceptos como mucho.")
        rows = []
        for position, line in enumerate(lines, max(positions, default=0) + 1):
            key = f"manual.{secrets.token_hex(6)}"
            computed = line | {"key": key, "origen": Origen.MANUAL.value}
            rows.append(Concepto(quote=quote, key=key, position=position, computed=computed))
        return quote.conceptos.bulk_create(rows)


def edit_concepto(concepto: Concepto, editor: Editor, values: Json) -> None:
    """Only what differs from the computed line counts as edited, so the rest goes on following the engine."""
    with editing(concepto.quote, editor, f"Edita «{concepto}»"):
        concepto.refresh_from_db()
        edits = concepto.edits | values
        concepto.edits = {name: value for name, value in edits.items() if value != concepto.computed.get(name)}
        concepto.warning = ""
        concepto.save()


def restore_concepto(concepto: Concepto, editor: Editor) -> None:
    """Brings a removed line back; one that is there loses its edits."""
    with editing(concepto.quote, editor, f"Restablece «{concepto}»"):
        if not concepto.removed:
            concepto.edits, concepto.warning = {}, ""
        concepto.removed = False
        concepto.save()


def remove_concepto(concepto: Concepto, editor: Editor) -> None:
    with editing(concepto.quote, editor, f"Quita «{concepto}»"):
        concepto.removed = True
        concepto.save()


def move_concepto(concepto: Concepto, editor: Editor, step: int) -> None:
    """Swaps it with the line that shows above (-1) or below (1) it in its chapter."""
    quote, line = concepto.quote, concepto.partida
    with editing(quote, editor, f"Mueve «{concepto}»"):
        rows = {row.key: row for row in quote.conceptos.all()}
        shown = budget_of(quote, rows.values()).partidas
        peers = [p.key for p in shown if p.key in rows and (p.chapter, p.opcional) == (line.chapter, line.opcional)]
        if line.key in peers and 0 <= (target := peers.index(line.key) + step) < len(peers):
            one, other = rows[line.key], rows[peers[target]]
            one.position, other.position = other.position, one.position
            quote.conceptos.bulk_update([one, other], ["position"])


def update_quote(quote: Quote, editor: Editor, action: str, **fields: Any) -> None:
    """Sets its terms, which move no line."""
    with editing(quote, editor, action):
        for name, value in fields.items():
            setattr(quote, name, value)


def withdraw_changes(quote: Quote, editor: Editor, action: str, withdrawn: Callable[[Change], bool]) -> None:
    toolkit = Toolkit.of(quote.firm)
    with editing(quote, editor, action):
        quote.changes = [change for change in quote.changes if not withdrawn(Change.from_wire(change))]
        recalculate(quote, toolkit)


def confirm_changes(quote: Quote, editor: Editor, action: str, changes: Iterable[Change]) -> None:
    toolkit = Toolkit.of(quote.firm)
    with editing(quote, editor, action):
        recalculate(quote, toolkit, changes)
