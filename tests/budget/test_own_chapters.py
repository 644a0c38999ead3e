from dataclasses import replace
from decimal import Decimal

from plano.budget.money import exact_figure
from plano.budget.result import Apartado, BudgetResult, Medicion, Partida
from plano.budget.tax import TaxRule
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from plano.budget.wire import partida_from_wire, partida_to_wire

LINE = Partida("a", Capitulo.VARIOS, "Solera", Decimal("0.125"), Unidad.M3, 10_000, Origen.MANUAL)


def test_own_chapters_keep_their_order_between_the_trades_and_the_sundries():
    roof, ground = Apartado("10", "Cubierta"), Apartado("02", "Cimientos")
    lines = [replace(LINE, apartado=each) for each in (None, roof, ground, roof)]
    budget = BudgetResult((*lines, replace(LINE, capitulo=Capitulo.PINTURA)), TaxRule("IVA", Decimal(21)))
    assert [(each.capitulo, each.importe) for each in budget.chapters] == [
        (Capitulo.PINTURA, 1250),
        (roof, 2500),
        (ground, 1250),
        (Capitulo.VARIOS, 1250),
    ]


def test_a_measured_line_survives_the_wire():
    door = Medicion("Hueco", Decimal(-2), Decimal("0.825"), None, Decimal(2))
    line = replace(LINE, codigo="E1", apartado=Apartado("1", "A"), texto="Más", mediciones=(door,), allowance=2500)
    assert partida_from_wire(partida_to_wire(line)) == line
    assert (door.parcial, Medicion("Planta baja").parcial) == (Decimal("-3.3"), 0)
    assert [exact_figure(Decimal(each)) for each in ("0.125", "1200.50", "100")] == ["0,125", "1.200,5", "100"]
