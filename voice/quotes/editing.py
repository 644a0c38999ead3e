"""Every change to a quote: one writer at a time, and always on the record."""

import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from plano.budget.limits import MAX_CENTS
from plano.budget.money import euros
from plano.budget.result import Partida
from plano.budget.vocabulary import Origen
from plano.budget.wire import Json
from plano.lib.search import search_text
from voice.preferences.changes import Change
from voice.quotes.models import MANUAL_KEY, Concepto, Quote, QuoteEvent
from voice.quotes.recalculation import recalculate
from voice.quotes.reconciliation import edits_after, stored_form
from voice.quotes.review import pricing_of
from voice.quotes.tally import QuoteTally, tally_of
from voice.quotes.taxes import applied_rate, note_rate
from voice.quotes.undo import Snapshot, revert

MAX_CONCEPTOS = 1_000
MAX_TOTAL = 100 * MAX_CENTS
LINE_GONE = "Ese concepto ya no está en el presupuesto: alguien lo ha quitado."


class StaleQuote(ValidationError):
    def __init__(self) -> None:
        super().__init__("El presupuesto o sus precios han cambiado desde que abriste esta página. Revísalo y repite.")


@dataclass(frozen=True)
class Editor:
    """Who makes a change, and if they are confirming a preview, the revision that it was made from."""

    user: User | None = None
    revision: int | None = None


@dataclass
class QuoteEdit:
    event: QuoteEvent
    tally: QuoteTally = field(init=False)
    """The quote's sums once the edit is done, so that nobody adds them up again."""

    @property
    def keys(self) -> list[str] | None:
        """The keys of the lines that the edit set, or None if it may have changed more than those."""
        record = self.event.undo
        return list(record["lines"]) if record and record.keys() == {"lines"} else None


@contextmanager
def editing(quote: Quote, editor: Editor, action: str) -> Iterator[QuoteEdit]:
    """Reloads `quote` under its lock; afterwards saves it with its new total, and the event."""
    with transaction.atomic():
        quote.refresh_from_db(from_queryset=Quote._base_manager.select_for_update())
        if editor.revision not in (None, quote.revision):
            raise StaleQuote
        edit = QuoteEdit(QuoteEvent(quote=quote, user=editor.user, action=action, total_before=quote.total))
        rate = applied_rate(quote)
        yield edit
        edit.tally = tally = tally_of(quote)
        quote.total, quote.revision = tally.budget.total, quote.revision + 1
        quote.pricing = pricing_of(tally.budget, quote.preferences, tally.valuations)
        if abs(quote.total) > MAX_TOTAL:
            raise ValidationError(f"Un presupuesto no puede pasar de {euros(MAX_TOTAL)}.")
        note_rate(quote, rate, tally.budget.impuesto, edit.event)
        quote.save()
        edit.event.total_after = quote.total
        edit.event.save()


@contextmanager
def undoable(quote: Quote, editor: Editor, action: str, keys: Collection[str] | None = None) -> Iterator[QuoteEdit]:
    """`editing`, for what only sets lines, adds confirmed changes or gives a discount. `keys` are the lines it sets."""
    with editing(quote, editor, action) as edit:
        before = Snapshot(quote, keys)
        yield edit
        edit.event.undo = before.record_until(Snapshot(quote, keys))


def last_undoable(quote: Quote, user: User | None) -> QuoteEvent | None:
    """Each person undoes their own edits, the newest first, as far back as one that cannot be undone."""
    event = quote.events.filter(user=user, undone=False).first()
    return event if event and event.undo else None


def undo_last(quote: Quote, editor: Editor) -> QuoteEdit:
    """The edit's event has the record of what it undid."""
    with editing(quote, editor, "Deshace") as edit:
        if not (event := last_undoable(quote, editor.user)):
            raise ValidationError("No queda nada tuyo que deshacer.")
        if revert(quote, event.undo or {}):
            recalculate(quote)
        quote.events.filter(pk=event.pk).update(undone=True)
        edit.event.action, edit.event.undo, edit.event.undone = f"Deshace: {event.action}", event.undo, True
    return edit


def update_quote(quote: Quote, editor: Editor, action: str, **fields: Any) -> None:
    """Sets its terms, which move no line."""
    with editing(quote, editor, action):
        for name, value in fields.items():
            setattr(quote, name, value)


def withdraw_changes(quote: Quote, editor: Editor, action: str, withdrawn: Callable[[Change], bool]) -> None:
    with editing(quote, editor, action):
        quote.changes = [change for change in quote.changes if not withdrawn(Change.from_wire(change))]
        recalculate(quote)


def confirm_changes(quote: Quote, editor: Editor, action: str, changes: Iterable[Change]) -> None:
    with undoable(quote, editor, action):
        recalculate(quote, changes)


def add_concepto(quote: Quote, editor: Editor, partida: Partida, **values: Any) -> QuoteEdit:
    """A line that a person has typed."""
    row = _manual(quote, stored_form(partida) | values)
    _note_as_typed(row)
    return _append(quote, editor, f"Añade «{row}»", [row])


def add_conceptos(quote: Quote, editor: Editor, action: str, lines: Sequence[Json]) -> list[Concepto]:
    """Manual lines, each a partida's `stored_form`, at the end and in that order. They get keys of their own."""
    rows = [_manual(quote, line) for line in lines]
    _append(quote, editor, action, rows)
    return rows


def _manual(quote: Quote, line: Json) -> Concepto:
    key = MANUAL_KEY + secrets.token_hex(6)
    return Concepto(quote=quote, key=key, computed=line | {"key": key, "origen": Origen.MANUAL.value})


def _append(quote: Quote, editor: Editor, action: str, rows: Sequence[Concepto]) -> QuoteEdit:
    with undoable(quote, editor, action, [row.key for row in rows]) as edit:
        if quote.conceptos.filter(removed=False).count() + len(rows) > MAX_CONCEPTOS:
            raise ValidationError(f"Un presupuesto admite {MAX_CONCEPTOS} conceptos como mucho.")
        for position, row in enumerate(rows, next_position(quote)):
            row.position = position
        quote.conceptos.bulk_create(rows)
    return edit


def next_position(quote: Quote) -> int:
    return (quote.conceptos.aggregate(last=Max("position"))["last"] or 0) + 1


def _note_as_typed(row: Concepto) -> None:
    values = row.values
    row.typed_at, row.search_text = timezone.now(), search_text(values["label"], values.get("valora") or "")


@contextmanager
def _editing_line(concepto: Concepto, editor: Editor, action: str) -> Iterator[QuoteEdit]:
    with undoable(concepto.quote, editor, f"{action} «{concepto}»", [concepto.key]) as edit:
        try:
            concepto.refresh_from_db(fields=["computed", "edits", "removed", "position", "warning"])
        except Concepto.DoesNotExist:
            raise ValidationError(LINE_GONE) from None
        yield edit
        concepto.save()


def edit_concepto(concepto: Concepto, editor: Editor, values: Json) -> QuoteEdit:
    """Edits a line. Only what differs from the computed line counts, so the rest goes on following the engine."""
    with _editing_line(concepto, editor, "Edita") as edit:
        if concepto.removed:
            raise ValidationError(LINE_GONE)
        chapter = concepto.partida.chapter
        concepto.edits, concepto.warning = edits_after(concepto, values), ""
        if concepto.partida.chapter != chapter:
            concepto.position = next_position(concepto.quote)
        if values.keys() & {"label", "precioUnitario"}:
            _note_as_typed(concepto)
    return edit


def restore_concepto(concepto: Concepto, editor: Editor) -> QuoteEdit:
    """Brings a removed line back."""
    with _editing_line(concepto, editor, "Recupera") as edit:
        concepto.removed = False
    return edit


def reset_concepto(concepto: Concepto, editor: Editor) -> QuoteEdit:
    with _editing_line(concepto, editor, "Restablece") as edit:
        concepto.edits, concepto.warning = {}, ""
    return edit


def remove_concepto(concepto: Concepto, editor: Editor) -> QuoteEdit:
    with _editing_line(concepto, editor, "Quita") as edit:
        concepto.removed = True
    return edit
