"""The detections of a lead that can be rejected, and those that have been."""

from collections.abc import Iterable
from itertools import chain

from django.contrib.auth.models import User

from interpretation.lexicon.meanings import tidy
from plano.catalog.book import price_book
from voice.leads.detected import Detection, detections
from voice.leads.models import Lead
from voice.preferences.changes import REMOVE, Change
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wire import preferences_from_wire
from voice.quotes.editing import Editor, withdraw_changes


def standing(lead: Lead) -> list[Detection]:
    return _listed(lead, lead.quote.preferences)


def rejected(lead: Lead) -> list[Detection]:
    quote = lead.quote
    if not (quote.changes and quote.detected):
        return []
    read = _listed(lead, preferences_from_wire(quote.detected))
    changes, back = [*map(Change.from_wire, quote.changes)], {(each.campo, each.valor) for each in standing(lead)}
    gone = (found for found in read if (found.campo, found.valor) not in back)
    return [found for found in gone if any(_rejects(change, found) for change in changes)]


def restore(lead: Lead, found: Detection, user: User) -> None:
    editor = Editor(user, lead.quote.revision)
    withdraw_changes(lead.quote, editor, f"Recupera «{found.label}»", lambda change: _rejects(change, found))


def chosen(among: Iterable[Detection], posted: str) -> Detection | None:
    """A page names a detection as "campo:valor"."""
    return next((found for found in among if tidy(f"{found.campo}:{found.valor}") == tidy(posted)), None)


def _listed(lead: Lead, prefs: AbstractedPreferences) -> list[Detection]:
    return list(chain.from_iterable(detections(prefs, price_book(lead.firm)).values()))


def _rejects(change: Change, found: Detection) -> bool:
    return (change.op, change.param, str(change.value)) == (REMOVE, found.campo, str(found.valor))
