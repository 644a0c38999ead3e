"""Quotes that the firm starts itself: from a description, from nothing, or as a copy."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from plano.budget.vocabulary import Extension
from voice.leads.models import Lead
from voice.leads.orchestrator import try_pricing
from voice.preferences.changes import COPIED, EXTENSION, SET, Change, amended
from voice.preferences.copies import for_another_client
from voice.preferences.wire import preferences_from_wire, preferences_to_wire
from voice.quotes.budgets import blank_quote
from voice.quotes.editing import Editor, editing
from voice.quotes.models import Concepto, Quote
from voice.quotes.pricing import Toolkit
from voice.quotes.recalculation import recalculate

_AFTER_READING = frozenset({"provincia", "urgencia", "presupuestoTarget"})
"""Answers that change nothing of how the text is read, so that typing one leaves the jobs as they are."""


def start_quote(lead: Lead, *, from_nothing: bool) -> None:
    """Saves a lead that the firm has typed in. From nothing, no room is renovated whole."""
    with transaction.atomic():
        lead.origin = Lead.Origin.PANEL
        lead.save()
        changes = [Change(SET, EXTENSION, Extension.PARCIAL.value).to_wire()] if from_nothing else []
        blank_quote(lead.firm, lead=lead, raw_data=lead.raw.to_wire(), changes=changes).save()
    try_pricing(lead)


def update_lead(lead: Lead, editor: Editor, fields: Mapping[str, Any]) -> None:
    """The client's details are printed on the quote, so they change under its lock."""
    if not fields:
        return
    quote = lead.quote
    with editing(quote, editor, "Cambia los datos del cliente"):
        lead.refresh_from_db(fields=[field.name for field in Lead._meta.concrete_fields if not field.is_relation])
        before = lead.raw.to_wire()
        for name, value in fields.items():
            setattr(lead, name, value)
        lead.save(update_fields=[*fields, "search_text"])
        # A figure typed now beats one confirmed before, and one that the text gives.
        retyped = {name: value for name, value in lead.raw.to_wire().items() if value != before[name]}
        quote.changes = [change for change in quote.changes if change["param"] not in retyped]
        if retyped.get("m2Suelo"):
            quote.changes.append(Change(SET, "m2Suelo", retyped["m2Suelo"]).to_wire())
        slots = {name: value for name, value in retyped.items() if name != "provincia"}
        reread = not _AFTER_READING.issuperset(retyped) or None in slots.values()
        if retyped and not reread:
            quote.raw_data |= retyped
            _take_answers(quote, [Change(SET, name, value) for name, value in sorted(slots.items())])
    if reread:
        try_pricing(lead, editor.user)


def _take_answers(quote: Quote, slots: list[Change]) -> None:
    if quote.detected:
        setting = Toolkit.for_quote(quote).setting(quote.raw)
        quote.detected = preferences_to_wire(amended(preferences_from_wire(quote.detected), slots, setting))
        recalculate(quote)


@transaction.atomic
def duplicate_lead(original: Lead, contact: Mapping[str, str], user: User, **terms: Any) -> Lead:
    """The same job, prices and terms for another client. The first one's words, photos and consents stay theirs."""
    lead, source = Lead(firm=original.firm, origin=Lead.Origin.PANEL, **contact), original.quote
    prefs = for_another_client(source.preferences)
    job = replace(original.raw, m2_suelo=prefs.m2_suelo, calidad=prefs.calidad_global, estructural=prefs.estructural)
    lead.set_answers(replace(job, taste_text="", presupuesto_target=None, provincia=lead.provincia))
    lead.save()
    inherited = {name: getattr(source, name) for name in (*Quote.TERMS, "kept_prices", "tax_rule")}
    quote = Quote(firm=lead.firm, lead=lead, raw_data=lead.raw.to_wire(), **inherited | terms)
    quote.detected = preferences_to_wire(Toolkit.for_quote(source).extract(lead.raw))
    quote.preferences_data = preferences_to_wire(prefs)
    quote.save()
    with editing(quote, Editor(user), f"Copia el presupuesto de la solicitud {original.pk}"):
        quote.conceptos.bulk_create(_copied(concepto, quote) for concepto in source.conceptos.all())
        recalculate(quote, [Change(SET, COPIED, preferences_to_wire(prefs))])
    return lead


def _copied(concepto: Concepto, quote: Quote) -> Concepto:
    twin = copy(concepto)
    twin.pk, twin.quote, twin.computed = None, quote, concepto.computed | {"palabras": [], "valora": None}
    twin.typed_at, twin.search_text = None, ""
    return twin
