"""From a lead to its snapshot to its budget."""

import logging
from collections.abc import Sequence
from dataclasses import asdict

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from plano.firms.models import Firm
from voice.leads.models import Lead, UnknownWord
from voice.preferences.calls import unknown_words_of_the_call
from voice.preferences.changes import Change
from voice.preferences.shapes import RawCallData
from voice.preferences.wire import preferences_to_wire
from voice.quotes.editing import Editor, confirm_changes, editing
from voice.quotes.forgetting import forget_words
from voice.quotes.pricing import Toolkit
from voice.quotes.recalculation import recalculate
from voice.script.blocks import ScriptConfig, build_script
from voice.script.transcript import Turn, rebuild_transcript

logger = logging.getLogger(__name__)
MAX_UNKNOWN_WORDS = 50
THE_PRODUCT = Editor()


class _Superseded(Exception):
    """Another process has done this work, or changed the answers that it was for."""


def script_config(firm: Firm) -> ScriptConfig:
    return ScriptConfig(
        empresa=firm.name,
        greeting=firm.script_greeting,
        taste_question=firm.script_taste_question,
        farewell=firm.script_farewell,
        asks_target=firm.script_asks_target,
        follow_ups=firm.script_follow_ups,
    )


def form_transcript(firm: Firm, raw: RawCallData) -> list[dict[str, str]]:
    return [asdict(turn) for turn in rebuild_transcript(build_script(script_config(firm), raw), raw)]


def price_lead(lead: Lead, editor: Editor = THE_PRODUCT, *, todays_prices: bool = False, once: bool = False) -> None:
    """Reads the lead's answers again and recalculates its quote. With `once`, only if it has never been priced."""
    raw, quote = lead.raw, lead.quote
    toolkit = Toolkit.of(lead.firm) if todays_prices else Toolkit.for_quote(quote)
    extracted = toolkit.extract(raw)
    prefs = preferences_to_wire(extracted)
    unknown = (*extracted.unknown_words, *unknown_words_of_the_call(extracted, toolkit.setting(raw)))
    words = list(dict.fromkeys(word.lower()[:60] for word in unknown))[:MAX_UNKNOWN_WORDS]
    action = "Recalcula con los precios de hoy" if todays_prices else "Calcula a partir de las respuestas"
    try:
        with editing(quote, editor, action):
            if (once and quote.priced_at) or Lead.objects.get(pk=lead.pk).raw != raw:
                raise _Superseded
            if (quote.raw_data, quote.detected) != (raw.to_wire(), prefs):
                quote.raw_data, quote.detected = raw.to_wire(), prefs
                lead.snapshots.create(
                    raw=quote.raw_data,
                    preferences=prefs,
                    from_call=bool(lead.call_answers),
                    extractor=settings.PLANO_EXTRACTOR,
                    lexicon_version=toolkit.lexicon.version,
                )
            recalculate(quote, todays_prices=todays_prices)
            lead.unknown_words.all().delete()
            lead.unknown_words.bulk_create(UnknownWord(lead=lead, word=word) for word in words)
            _mark_failed(lead, False)
    except _Superseded:
        quote.refresh_from_db()


def try_pricing(lead: Lead, user: User | None = None, *, once: bool = False) -> None:
    """A lead is worth keeping even when it cannot be priced: the panel then says so, and offers to try again."""
    try:
        price_lead(lead, Editor(user), once=once)
    except Exception:
        logger.exception("Lead %s could not be priced", lead.pk)
        _mark_failed(lead, True)
        lead.quote.refresh_from_db()


def _mark_failed(lead: Lead, failed: bool) -> None:
    lead.pricing_failed = failed
    Lead.objects.filter(pk=lead.pk, pricing_failed=not failed).update(pricing_failed=failed)


def record_call(lead: Lead, raw: RawCallData, turns: Sequence[Turn]) -> None:
    """`raw` is all that is known after the call, the form's answers included.

    A quote that has been sent takes them only when the firm recalculates it.
    """
    lead.call_answers, lead.call_transcript = raw.to_wire(), [asdict(turn) for turn in turns]
    lead.save(update_fields=["call_answers", "call_transcript", "search_text"])
    if not lead.versions.exists():
        try_pricing(lead)


def erase_call(lead: Lead) -> None:
    """Leaves the lead as the form made it. A quote that has been sent loses the call's words, and keeps its lines."""
    quote, had_answers, is_sent = lead.quote, bool(lead.call_answers), lead.versions.exists()
    with transaction.atomic():
        lead.call_answers, lead.call_transcript = None, []
        lead.save(update_fields=["call_answers", "call_transcript", "search_text"])
        if had_answers:
            # Done here and not left to the pricing, which may fail.
            with editing(quote, THE_PRODUCT, "Borra lo que recogió la llamada"):
                lead.snapshots.filter(from_call=True).delete()
                lead.unknown_words.all().delete()
                if is_sent:
                    forget_words(quote, lead.raw)
                else:
                    before = lead.snapshots.last()
                    quote.raw_data, quote.detected = lead.raw.to_wire(), before and before.preferences
                    recalculate(quote)
    if had_answers and not is_sent:
        try_pricing(lead)


def reject_detection(lead: Lead, campo: str, valor: object, user: User) -> None:
    """For this lead only, and for every later reading of its text."""
    confirm_changes(lead.quote, Editor(user), "Rechaza una preferencia detectada", [Change("remove", campo, valor)])
