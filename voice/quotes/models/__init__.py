from voice.quotes.models.quote import MANUAL_KEY, Concepto, Quote, QuoteEvent
from voice.quotes.stored_line import PRICE_FACTOR

__all__ = ["MANUAL_KEY", "PRICE_FACTOR", "Concepto", "Quote", "QuoteEvent"]
