"""The order and the chapters of a quote's lines, and what is done to several at once."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from plano.budget.result import Apartado
from plano.budget.vocabulary import Capitulo
from plano.budget.wire import Json, apartado_from_wire, apartado_to_wire
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, QuoteEdit, next_position, undoable
from voice.quotes.models import Concepto, Quote
from voice.quotes.reconciliation import edits_after

RECENT_QUOTES = 10


def chapter_values(chapter: Apartado | Capitulo) -> Json:
    """The keys of a line that put it there."""
    if isinstance(chapter, Apartado):
        return {"apartado": apartado_to_wire(chapter)}
    return {"capitulo": chapter.value, "apartado": None}


def own_chapters(quote: Quote) -> list[Apartado]:
    """The quote's, then those that the firm named in its latest quotes. A file's chapters stay in its own quote."""
    latest = list(Quote.objects.order_by("-pk").values_list("pk", flat=True)[:RECENT_QUOTES])
    rows = Concepto.objects.filter(quote__in=[quote.pk, *latest], removed=False).order_by()
    named = rows.annotate(own=Coalesce(KT("edits__apartado"), KT("computed__apartado"))).values_list("quote", "own")
    found = [(pk, own) for pk, text in named.distinct() if text and (own := apartado_from_wire(json.loads(text)))]
    found.sort(key=lambda each: (each[0] != quote.pk, each[1].codigo, each[1].label))
    return list(dict.fromkeys(own for pk, own in found if pk == quote.pk or not (own.codigo or own.parent)))


def move_concepto(concepto: Concepto, editor: Editor, step: int) -> QuoteEdit:
    """Swaps it with the line that shows above (-1) or below (1) it in its chapter."""
    quote, line = concepto.quote, concepto.partida
    with undoable(quote, editor, f"Mueve «{concepto}»") as edit:
        rows = {row.key: row for row in quote.conceptos.all()}
        shown = budget_of(quote, rows.values()).partidas
        peers = [p.key for p in shown if p.key in rows and (p.chapter, p.opcional) == (line.chapter, line.opcional)]
        if line.key in peers and 0 <= (target := peers.index(line.key) + step) < len(peers):
            one, other = rows[line.key], rows[peers[target]]
            one.position, other.position = other.position, one.position
            quote.conceptos.bulk_update([one, other], ["position"])
    return edit


def remove_conceptos(quote: Quote, editor: Editor, keys: Collection[str]) -> QuoteEdit:
    with undoable(quote, editor, f"Quita {_counted(keys)}", keys) as edit:
        quote.conceptos.filter(key__in=keys).update(removed=True)
    return edit


def move_to_chapter(quote: Quote, editor: Editor, keys: Collection[str], chapter: Apartado | Capitulo) -> QuoteEdit:
    with undoable(quote, editor, f"Pasa {_counted(keys)} a «{chapter.label}»", keys) as edit:
        rows = list(quote.conceptos.filter(key__in=keys))
        for position, row in enumerate(rows, next_position(quote)):
            row.edits, row.position = edits_after(row, chapter_values(chapter)), position
        quote.conceptos.bulk_update(rows, ["edits", "position"])
    return edit


def rename_chapter(quote: Quote, editor: Editor, chapter: Apartado, renamed: Apartado) -> QuoteEdit:
    with undoable(quote, editor, f"Llama «{renamed.label}» al capítulo «{chapter.label}»") as edit:
        rows = _lines_of(chapter, list(quote.conceptos.all()))
        for row in rows:
            parent = (row.partida.apartado or chapter).parent
            row.edits = edits_after(row, chapter_values(replace(renamed, parent=parent)))
        quote.conceptos.bulk_update(rows, ["edits"])
    return edit


def move_chapter(quote: Quote, editor: Editor, chapter: Apartado, step: int) -> QuoteEdit:
    """Past the own chapter above (-1) or below (1) it."""
    with undoable(quote, editor, f"Mueve el capítulo «{chapter.label}»") as edit:
        rows = list(quote.conceptos.all())
        _lines_of(chapter, rows)
        chapters = {row: apartado for row in rows if (apartado := row.partida.apartado) and not row.removed}
        order = list(dict.fromkeys(chapters.values()))
        if chapter in order and 0 <= (target := order.index(chapter) + step) < len(order):
            order.remove(chapter)
            order.insert(target, chapter)
        positions = [row.position for row in chapters]
        moved = []
        for position, row in zip(positions, sorted(chapters, key=lambda row: order.index(chapters[row])), strict=True):
            if row.position != position:
                row.position = position
                moved.append(row)
        quote.conceptos.bulk_update(moved, ["position"])
    return edit


def _lines_of(chapter: Apartado, rows: Sequence[Concepto]) -> list[Concepto]:
    if lines := [row for row in rows if row.partida.apartado == chapter]:
        return lines
    raise ValidationError("Ese capítulo ya no está en el presupuesto: alguien lo ha cambiado.")


def _counted(keys: Collection[str]) -> str:
    return "un concepto" if len(keys) == 1 else f"{len(keys)} conceptos"
