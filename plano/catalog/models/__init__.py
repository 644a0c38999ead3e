from plano.catalog.models.base import PriceChange, Priced, PriceList
from plano.catalog.models.items import CatalogItem, UnitPrice
from plano.catalog.models.recipes import Recipe, RecipePrice, RecipeStep
from plano.catalog.models.rises import Rise
from plano.catalog.models.rules import AjusteRule, TaxRule, ZoneFactor

__all__ = [
    "AjusteRule",
    "CatalogItem",
    "PriceChange",
    "PriceList",
    "Priced",
    "Recipe",
    "RecipePrice",
    "RecipeStep",
    "Rise",
    "TaxRule",
    "UnitPrice",
    "ZoneFactor",
]
