from voice.quotes.models.quote import MANUAL_KEY, PRICE_FACTOR, Concepto, Quote, QuoteEvent

__all__ = ["MANUAL_KEY", "PRICE_FACTOR", "Concepto", "Quote", "QuoteEvent"]
