"""Which tax a budget carries, and why."""

from dataclasses import dataclass
from decimal import Decimal

from plano.budget.money import figure, percent_of
from plano.budget.vocabulary import Territorio

USUAL_MARGIN = 25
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
    """The most that the materials may cost the firm, as a percentage of the base."""
    margin: int | None = None
    """The firm's usual one, which estimates a missing cost. A rule stored without it tests selling prices."""
    reason: str = ""
    """Why the firm has set this rate for one quote, in words for the client."""


@dataclass(frozen=True, slots=True)
class SuppliedMaterials:
    """The materials that the firm supplies, for the test of the reduced rate."""

    known_cost: int = 0
    uncosted: int = 0
    """The selling price of the materials whose cost is not known."""


@dataclass(frozen=True, slots=True)
class MaterialsTest:
    """Ley 37/1992, art. 91.Uno.2.10º. Its figures give the margin away, so no `motivo` carries them."""

    materials: SuppliedMaterials
    base: int
    limit: Decimal
    margin: int

    @property
    def estimated_cost(self) -> int:
        return percent_of(self.materials.uncosted, 100 - self.margin)

    @property
    def cost(self) -> int:
        return self.materials.known_cost + self.estimated_cost

    @property
    def percent(self) -> Decimal:
        return Decimal(self.cost) * 100 / self.base if self.base > 0 else Decimal(0)

    @property
    def passes(self) -> bool:
        return self._allows(self.cost)

    @property
    def rests_on_estimate(self) -> bool:
        """The missing costs, anywhere from nothing to their selling price, could turn it either way."""
        known = self.materials.known_cost
        return self._allows(known) != self._allows(known + self.materials.uncosted)

    def _allows(self, cost: int) -> bool:
        return self.base <= 0 or cost * 100 <= self.limit * self.base


@dataclass(frozen=True, slots=True)
class Impuesto:
    nombre: str
    tipo: Decimal
    importe: int
    motivo: str
    """For the firm. The client reads `statement`."""
    statement: str
    test: MaterialsTest | None = None


def territory_of(provincia: str | None) -> Territorio:
    return _TERRITORIES.get(provincia or "", Territorio.COMUN)


def tax_on(base: int, materials: SuppliedMaterials, rule: TaxRule, confirmed: frozenset[str]) -> Impuesto:
    test = None
    if rule.reduced_rate is not None and rule.max_material_share is not None:
        test = MaterialsTest(materials, base, rule.max_material_share, rule.margin or 0)
    rate, motivo = _rate_for(test, rule, confirmed)
    return Impuesto(rule.nombre, rate, percent_of(base, rate), motivo, _statement(rate, rule), test)


def rate_change(before: Impuesto, after: Impuesto) -> str:
    """For either side to read. Empty where the rate stays."""
    if (before.nombre, before.tipo) == (after.nombre, after.tipo):
        return ""
    if before.nombre != after.nombre:
        return f"El impuesto pasa del {_named(before.nombre, before.tipo)} al {_named(after.nombre, after.tipo)}."
    return f"El {after.nombre} de toda la obra pasa del {figure(before.tipo)} % al {figure(after.tipo)} %."


def _named(nombre: str, rate: Decimal) -> str:
    return f"{nombre} del {figure(rate)} %"


def _rate_for(test: MaterialsTest | None, rule: TaxRule, confirmed: frozenset[str]) -> tuple[Decimal, str]:
    if rule.rate is None:
        return Decimal(0), f"Falta el tipo de {rule.nombre}: el total no lo incluye hasta que la empresa lo indique."
    general = _named(rule.nombre, rule.rate)
    if rule.reason:
        return rule.rate, f"{general}, fijado para este presupuesto: {rule.reason.rstrip('.')}."
    if rule.reduced_rate is None:
        return rule.rate, f"{general}."
    for condition in rule.conditions:
        if condition not in confirmed:
            return rule.rate, f"{general}: no consta que se cumpla «{condition}»."
    reduced = f"{_named(rule.nombre, rule.reduced_rate)}: se cumplen las condiciones"
    if test is None:
        return rule.reduced_rate, f"{reduced}."
    measure, doubt = "el precio de venta" if rule.margin is None else "el coste", ""
    if rule.margin is not None and test.rests_on_estimate:
        doubt = " Lo decide una estimación con el margen habitual, porque hay materiales sin coste."
    share = f"del {figure(test.limit)} % de la base.{doubt}"
    if test.passes:
        return rule.reduced_rate, f"{reduced} y {measure} de los materiales no pasa {share}"
    return rule.rate, f"{general}: {measure} de los materiales pasa {share}"


def _statement(rate: Decimal, rule: TaxRule) -> str:
    if rule.rate is None:
        return f"Los importes no incluyen el {rule.nombre}."
    applied = f"Se aplica el {_named(rule.nombre, rate)}"
    if rule.reason:
        return f"{applied}. {rule.reason[0].upper()}{rule.reason[1:].rstrip('.')}."
    if rate == rule.rate or not rule.conditions:
        return f"{applied}."
    conditions = "; ".join(each[0].lower() + each[1:].rstrip(".") for each in rule.conditions)
    return (
        f"{applied}, con estas condiciones: {conditions}. Si alguna no se cumple, corresponde el {figure(rule.rate)} %."
    )
