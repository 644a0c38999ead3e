"""The pure pipeline, fed with a firm's current prices and words and with the configured extractor."""

from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.utils.module_loading import import_string

from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.store import current_lexicon
from plano.budget.prices import PriceBook
from plano.budget.result import BudgetResult
from plano.catalog.book import price_book
from plano.firms.models import Firm
from voice.preferences.apply import budget_for
from voice.preferences.extractor import PreferenceExtractor
from voice.preferences.guard import checked
from voice.preferences.merge import Terms
from voice.preferences.shapes import AbstractedPreferences, RawCallData, Setting


@dataclass(frozen=True)
class Toolkit:
    lexicon: Lexicon
    book: PriceBook

    @classmethod
    def of(cls, firm: Firm) -> Self:
        return cls(current_lexicon(Domain.REFORMA, firm), price_book(firm))

    def setting(self, raw: RawCallData) -> Setting:
        return Setting(raw, self.lexicon, self.book)

    def extract(self, raw: RawCallData) -> AbstractedPreferences:
        extractor: type[PreferenceExtractor] = import_string(settings.PLANO_EXTRACTOR)
        return checked(extractor(self.lexicon).extract(raw, self.book), self.setting(raw))

    def quote(self, raw: RawCallData) -> tuple[AbstractedPreferences, BudgetResult]:
        """From a call's data to its budget, storing nothing."""
        prefs = self.extract(raw)
        return prefs, budget_for(prefs, Terms(raw.provincia), self.lexicon, self.book)
