"""A firm's prices as a `PriceBook`, cached in each process and checked against the database on every use."""

from datetime import date
from functools import lru_cache

from django.utils import timezone
from django_scopes import scope

from plano.budget import prices, tax
from plano.budget.vocabulary import Calidad, Capitulo, Categoria, Medida, Territorio, TipoAjuste, TipoReforma, Unidad
from plano.catalog.models import AjusteRule, CatalogItem, ExtraPrice, PriceList, TaxRule, UnitPrice, ZoneFactor
from plano.firms.models import Firm, new_token

CACHED_BOOKS = 32


def price_book(firm: Firm) -> prices.PriceBook:
    revision = PriceList.objects.values_list("revision", flat=True).get(firm=firm)
    return _load(firm, revision, timezone.localdate())


def prices_changed(firm_id: int) -> None:
    """Saving a row calls this by itself; bulk writes must call it in their transaction."""
    PriceList.objects.filter(firm_id=firm_id).update(revision=new_token())


@lru_cache(maxsize=CACHED_BOOKS)
def _load(firm: Firm, revision: str, today: date) -> prices.PriceBook:
    with scope(firm=firm):
        # An item with no category is for the editor's search: the engine meets it only if a work names it.
        items = CatalogItem.objects.exclude(categoria="").defer("search_text")
        return prices.PriceBook(
            items={item.codigo: _item(item) for item in items.iterator()},
            works={(row.key, Calidad(row.calidad)): _work(row) for row in UnitPrice.objects.select_related("item")},
            extras=_extras(today),
            ajustes={rule.key: _ajuste(rule) for rule in AjusteRule.objects.all()},
            taxes=_taxes(today),
            zone_factors=dict(ZoneFactor.objects.values_list("provincia", "factor")),
        )


def _item(row: CatalogItem) -> prices.CatalogItem:
    return prices.CatalogItem(
        codigo=row.codigo,
        nombre=row.nombre,
        unidad=Unidad(row.unidad),
        rate=row.rate,
        fitted=row.fitted,
        categoria=Categoria(row.categoria) if row.categoria else None,
        calidad=Calidad(row.calidad) if row.calidad else None,
        descriptor_render=row.descriptor_render,
        orientativo=row.orientativo,
        active=row.active,
    )


def _work(row: UnitPrice) -> prices.Work:
    item = _item(row.item) if row.item else None
    return prices.Work(row.key, row.label, Capitulo(row.capitulo), Unidad(row.unidad), row.rate, item)


def _extras(today: date) -> dict[str, prices.Extra]:
    """In date order, so that the latest version in force is the one that stays."""
    versions = ExtraPrice.objects.filter(since__lte=today).select_related("extra")
    in_force = {version.extra.key: version for version in versions}
    return {
        key: prices.Extra(
            key=key,
            label=version.extra.label,
            capitulo=Capitulo(version.extra.capitulo),
            medida=Medida(version.extra.medida),
            rates=version.rates(key),
            rooms=frozenset(map(TipoReforma, version.extra.rooms)),
            exclusive=version.extra.exclusive,
            replaces=frozenset(version.extra.replaces),
            active=version.extra.active,
        )
        for key, version in in_force.items()
    }


def _ajuste(row: AjusteRule) -> prices.AjusteRule:
    triggers, works = frozenset(row.triggers.replace(",", " ").split()), frozenset(row.works)
    return prices.AjusteRule(
        row.key, row.label, row.motivo, TipoAjuste(row.tipo), row.factor, row.rate, triggers, works, row.active
    )


def _taxes(today: date) -> dict[Territorio, tax.TaxRule]:
    taxes = dict.fromkeys(Territorio, tax.TaxRule("impuesto", None))
    for row in TaxRule.objects.filter(since__lte=today):
        conditions = tuple(line.strip() for line in row.conditions.splitlines() if line.strip())
        taxes[Territorio(row.territorio)] = tax.TaxRule(
            row.nombre, row.rate, row.reduced_rate, conditions, row.max_material_share
        )
    return taxes
