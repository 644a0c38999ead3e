from voice.quotes.models.quote import Concepto, Quote, QuoteEvent

__all__ = ["Concepto", "Quote", "QuoteEvent"]
