"""Which tax a budget carries, and why."""

from dataclasses import dataclass
from decimal import Decimal

from plano.budget.money import figure, percent_of
from plano.budget.vocabulary import Territorio

_TERRITORIES = {"35": Territorio.CANARIAS, "38": Territorio.CANARIAS, "51": Territorio.CEUTA, "52": Territorio.MELILLA}


@dataclass(frozen=True, slots=True)
class TaxRule:
    nombre: str
    rate: Decimal | None
    """None until the firm enters it, as with IPSI."""
    reduced_rate: Decimal | None = None
    conditions: tuple[str, ...] = ()
    """What the firm must confirm for the reduced rate."""
    max_material_share: Decimal | None = None


@dataclass(frozen=True, slots=True)
class Impuesto:
    nombre: str
    tipo: Decimal
    importe: int
    motivo: str


def territory_of(provincia: str | None) -> Territorio:
    return _TERRITORIES.get(provincia or "", Territorio.COMUN)


def material_percent(materials: int, base: int) -> Decimal:
    return Decimal(materials) * 100 / base if base > 0 else Decimal(0)


def tax_on(base: int, materials: int, rule: TaxRule, confirmed: frozenset[str]) -> Impuesto:
    rate, motivo = _rate_for(material_percent(materials, base), rule, confirmed)
    return Impuesto(rule.nombre, rate, percent_of(base, rate), motivo)


def _rate_for(materials: Decimal, rule: TaxRule, confirmed: frozenset[str]) -> tuple[Decimal, str]:
    if rule.rate is None:
        return Decimal(0), f"Falta el tipo de {rule.nombre}: el total no lo incluye hasta que la empresa lo indique."
    general = f"{rule.nombre} del {figure(rule.rate)} %"
    if rule.reduced_rate is None:
        return rule.rate, f"{general}."
    limit, share = rule.max_material_share, f"los materiales son el {figure(materials)} % de la base"
    # The materials go first: past their limit, no condition that the firm confirms would change the rate.
    if limit is not None and materials > limit:
        return rule.rate, f"{general}: {share}, más del {figure(limit)} %."
    for condition in rule.conditions:
        if condition not in confirmed:
            return rule.rate, f"{general}: no consta que se cumpla «{condition}»."
    return rule.reduced_rate, f"{rule.nombre} del {figure(rule.reduced_rate)} %: se cumplen las condiciones y {share}."
