"""The pure pipeline, fed with a firm's prices and words and with the configured extractor."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import msgspec
from django.conf import settings
from django.utils.module_loading import import_string

from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.store import current_lexicon
from plano.budget.prices import PriceBook
from plano.budget.result import BudgetResult
from plano.budget.vocabulary import Origen
from plano.budget.wire import Json
from plano.catalog.book import price_book
from plano.firms.models import Firm
from voice.preferences.apply import budget_for
from voice.preferences.calls import after_the_call, form_of
from voice.preferences.extractor import PreferenceExtractor
from voice.preferences.guard import checked, checked_after_a_call
from voice.preferences.merge import Terms
from voice.preferences.shapes import AbstractedPreferences, RawCallData, Setting
from voice.quotes.kept_prices import KeptPrices
from voice.quotes.models import Quote

CACHED_BOOKS = 16


@dataclass(frozen=True)
class Toolkit:
    lexicon: Lexicon
    book: PriceBook

    @classmethod
    def of(cls, firm: Firm) -> Self:
        return cls(current_lexicon(Domain.REFORMA, firm), price_book(firm))

    @classmethod
    def for_quote(cls, quote: Quote) -> Self:
        """What the quote has used, as it was then, and the rest as it is today."""
        today = cls.of(quote.firm)
        return cls(today.lexicon, _kept_book(today, msgspec.json.encode(kept_by(quote, today.book))))

    def setting(self, raw: RawCallData) -> Setting:
        return Setting(raw, self.lexicon, self.book)

    def extract(self, raw: RawCallData) -> AbstractedPreferences:
        extractor: type[PreferenceExtractor] = import_string(settings.PLANO_EXTRACTOR)
        form, setting = form_of(raw), self.setting(raw)
        prefs = checked(extractor(self.lexicon).extract(form, self.book), self.setting(form))
        return checked_after_a_call(lambda: after_the_call(prefs, setting), setting) if raw.llamada else prefs

    def quote(self, raw: RawCallData) -> tuple[AbstractedPreferences, BudgetResult]:
        """From a call's data to its budget, storing nothing."""
        prefs = self.extract(raw)
        return prefs, budget_for(prefs, Terms(raw.provincia), self.lexicon, self.book)


def kept_by(quote: Quote, today: PriceBook) -> Json | None:
    kept = quote.kept_prices
    if kept and "works" not in kept:
        lines = [row.as_priced for row in quote.conceptos.all() if row.computed["origen"] != Origen.MANUAL]
        return KeptPrices.from_wire(kept).recovered(lines, today).to_wire()
    return kept


@lru_cache(maxsize=CACHED_BOOKS)
def _kept_book(today: Toolkit, kept: bytes) -> PriceBook:
    """A book's indexes are dropped with it, so it is worth holding on to while a quote is being worked on."""
    return KeptPrices.from_wire(msgspec.json.decode(kept)).over(today.book, today.lexicon)
