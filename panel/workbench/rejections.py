"""The detections of a lead that can be rejected, and those that have been."""

from collections.abc import Iterable
from itertools import chain

from django.contrib.auth.models import User

from interpretation.lexicon.meanings import tidy
from plano.budget.wire import Json
from plano.catalog.book import price_book
from voice.leads.detected import Detection, detections
from voice.leads.models import Lead
from voice.preferences.shapes import AbstractedPreferences
from voice.quotes.editing import Editor, update_quote


def standing(lead: Lead) -> list[Detection]:
    return _listed(lead, lead.quote.preferences)


def rejected(lead: Lead) -> list[Detection]:
    quote = lead.quote
    if not (quote.changes and quote.detected):
        return []
    read = _listed(lead, AbstractedPreferences.from_wire(quote.detected))
    return [found for found in read if any(_rejects(change, found) for change in quote.changes)]


def restore(lead: Lead, found: Detection, user: User) -> None:
    quote = lead.quote
    kept = [change for change in quote.changes if not _rejects(change, found)]
    update_quote(quote, Editor(user, quote.revision), "Recupera una preferencia rechazada", changes=kept)


def chosen(among: Iterable[Detection], posted: str) -> Detection | None:
    """A page names a detection as "campo:valor"."""
    return next((found for found in among if tidy(f"{found.campo}:{found.valor}") == tidy(posted)), None)


def _listed(lead: Lead, prefs: AbstractedPreferences) -> list[Detection]:
    return list(chain.from_iterable(detections(prefs, price_book(lead.firm)).values()))


def _rejects(change: Json, found: Detection) -> bool:
    return (change["op"], change["param"], str(change["value"])) == ("remove", found.campo, str(found.valor))
