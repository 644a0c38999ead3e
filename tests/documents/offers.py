"""Sample offers."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import cycle

from hypothesis import strategies as st

from plano.budget.result import BudgetResult, Partida
from plano.budget.tax import TaxRule
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from plano.catalog.wording import wording_of
from voice.quotes.offer import Offer, Party

IVA = TaxRule("IVA", Decimal(21))
HOSTILE = '=1+1 #panic("x") $a^2$ *b* <r>~C|X\\1|</r> @ref // fin'


def line(label, cantidad, unidad, precio, capitulo=Capitulo.REVESTIMIENTOS, **more):
    return Partida(label, capitulo, label, Decimal(cantidad), Unidad(unidad), precio, Origen.MOTOR, **more)


FIVE_LINES = (
    line("Demolición de alicatado", "24.35", "m2", 1450, Capitulo.DEMOLICIONES, estancia="Baño", estimada=True),
    line("Porcelánico 60x60, colocado", "12.5", "m2", 5833, material_share=45, medicion="3,5 × 3,25 m, más merma"),
    line("Alicatado con azulejo blanco", "24.35", "m2", 4100, material_share=30).supplied_by_client(),
    line("Mampara de vidrio templado", 1, "ud", 124075, Capitulo.EQUIPAMIENTO, material_share=80),
    line("Toallero eléctrico", 2, "ud", 18990, Capitulo.CLIMATIZACION, material_share=70, opcional=True),
)


def many_lines(count):
    parts = zip(range(count), cycle(FIVE_LINES[:4]), cycle(Capitulo), strict=False)
    return tuple(replace(base, key=str(n), label=f"{base.label} {n}", capitulo=chapter) for n, base, chapter in parts)


def offer_of(lines=FIVE_LINES, discount=0, tax_rule=IVA, **more):
    usual = {
        "firm": Party("Reformas de Muestra", "B00000000", "Calle de Muestra 1, Madrid", "910 000 000", "a@example.com"),
        "client": Party("Cliente de Muestra", "00000000T", phone="600 000 000"),
        "title": "Reforma de baño",
        "issued_on": date(2026, 3, 2),
        "valid_until": date(2026, 4, 1),
        "number": "2026-0007",
        "site": "Avenida del Ejemplo 2, 3.º B, Getafe",
        "starts_on": date(2026, 5, 4),
        "ends_on": date(2026, 5, 29),
        "schedule": (("Al aceptar", Decimal(40)), ("Al terminar", Decimal(60))),
        "guarantee": "Dos años sobre los trabajos.",
    }
    return Offer(budget=BudgetResult(tuple(lines), tax_rule, discount_percent=Decimal(discount)), **usual | more)


def worded(budget, **more):
    """An offer of the engine's lines."""
    return replace(offer_of(**more), budget=budget, wording={line.key: wording_of(line) for line in budget.lines})


any_text = st.text(st.one_of(st.sampled_from("~|\\#%&\r\n\x1a=ñÁ€😀 "), st.characters()), max_size=30)
any_line = st.builds(
    Partida,
    key=st.just("line"),
    capitulo=st.sampled_from(Capitulo),
    label=any_text,
    cantidad=st.decimals(0, 5000, places=2),
    unidad=st.sampled_from(Unidad),
    precio_unitario=st.integers(-50_000, 5_000_000),
    origen=st.just(Origen.MANUAL),
    material_share=st.integers(0, 100),
    opcional=st.booleans(),
    medicion=any_text,
    rate=st.none(),
)
any_offer = st.builds(
    offer_of,
    st.lists(any_line, min_size=1, max_size=12),
    discount=st.decimals(0, 50, places=2),
    title=any_text,
    number=any_text,
    notes=any_text,
    firm=st.builds(Party, any_text),
)
