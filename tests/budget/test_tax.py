from decimal import Decimal

import pytest

from plano.budget.result import BudgetResult, Partida
from plano.budget.tax import SuppliedMaterials, TaxRule, tax_on, territory_of
from plano.budget.vocabulary import Capitulo, Origen, Unidad

IVA = TaxRule("IVA", Decimal(21), Decimal(10), ("Particular", "Dos años"), Decimal(40), margin=25)
ALL = frozenset(IVA.conditions)


@pytest.mark.parametrize(
    ("materials", "confirmed", "rate", "reason"),
    [
        (4000, ALL, 10, "se cumplen"),
        (4001, ALL, 21, "el coste de los materiales pasa del 40 %"),
        (6000, frozenset(), 21, "«Particular»"),
        (0, {"Particular"}, 21, "«Dos años»"),
        (0, frozenset(), 21, "«Particular»"),
    ],
)
def test_the_reduced_rate_needs_every_condition_and_says_which_decided(materials, confirmed, rate, reason):
    tax = tax_on(10_000, SuppliedMaterials(materials), IVA, confirmed)
    assert (tax.tipo, tax.importe) == (rate, rate * 100)
    assert reason in tax.motivo


@pytest.mark.parametrize(
    ("provincia", "nombre", "rate"), [(None, "IVA", 21), ("07", "IVA", 21), ("38", "IGIC", 7), ("52", "IPSI", None)]
)
def test_each_territory_has_its_own_tax(starter, provincia, nombre, rate):
    rule = starter.book.taxes[territory_of(provincia)]
    assert (rule.nombre, rule.rate) == (nombre, rate)


def test_a_tax_with_no_rate_says_that_it_is_missing():
    assert "Falta el tipo de IPSI" in tax_on(10_000, SuppliedMaterials(), TaxRule("IPSI", None), frozenset()).motivo


def test_a_discount_lowers_the_base_and_can_cost_the_reduced_rate():
    line = Partida("a", Capitulo.VARIOS, "Obra", Decimal(1), Unidad.PA, 100_000, Origen.MANUAL, material_share=53)
    assert BudgetResult((line,), IVA, ALL).total == 110_000
    assert BudgetResult((line,), IVA, ALL, discount_percent=Decimal(10)).total == 108_900


@pytest.mark.parametrize(
    ("known", "uncosted", "rate", "is_doubtful"),
    [(0, 4000, 10, False), (0, 5300, 10, True), (0, 5400, 21, True), (4000, 0, 10, False), (4001, 900, 21, False)],
)
def test_a_missing_cost_is_the_price_less_the_margin_and_says_when_it_decides(known, uncosted, rate, is_doubtful):
    tax = tax_on(10_000, SuppliedMaterials(known, uncosted), IVA, ALL)
    assert (tax.tipo, "estimación" in tax.motivo) == (rate, is_doubtful)


def test_a_lines_cost_counts_by_its_share_of_materials_and_not_when_the_client_brings_them():
    line = Partida("a", Capitulo.VARIOS, "Puerta", Decimal(2), Unidad.UD, 50_000, Origen.MANUAL, material_share=60)
    budgets = (BudgetResult((each,), IVA, ALL, unit_costs={"a": 30_000}) for each in (line, line.supplied_by_client()))
    assert [budget.impuesto.test.cost for budget in budgets] == [36_000, 0]
