from plano.catalog.models.base import PriceChange, Priced, PriceList
from plano.catalog.models.extras import Extra, ExtraPrice
from plano.catalog.models.items import CatalogItem, UnitPrice
from plano.catalog.models.rules import AjusteRule, TaxRule, ZoneFactor

__all__ = [
    "AjusteRule",
    "CatalogItem",
    "Extra",
    "ExtraPrice",
    "PriceChange",
    "PriceList",
    "Priced",
    "TaxRule",
    "UnitPrice",
    "ZoneFactor",
]
