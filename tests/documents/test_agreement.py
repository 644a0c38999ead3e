"""PDF, page, XLSX and BC3 list the same lines and reach the same total, whatever was done to the quote."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

from django.template.loader import render_to_string
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from panel.documents import render
from plano.budget.money import cents, euros
from plano.budget.result import DISCOUNT_KEY, Apartado
from plano.catalog.imports.reader import read
from plano.catalog.starter_book import starter_book
from tests.documents.offers import worded
from tests.documents.test_pdf import squeezed, text_of
from tests.documents.test_xlsx import recalculated, sheet_of
from voice.offers.history import with_picks
from voice.offers.options import options_of
from voice.offers.outline import outline_of
from voice.preferences.shapes import RawCallData
from voice.quotes.offer import Offer
from voice.quotes.pricing import Toolkit

JOBS = [
    ("integral", 75, "Reforma integral con parquet en espiga, sin ascensor. Si da, cambiar las ventanas"),
    ("bano", 4.3, "Reforma completa, con mampara. Si da, un inodoro suspendido"),
    ("integral", 63, "Pintar todo el piso. Como opción, cambiar el suelo"),
]
EDITS = st.one_of(
    st.fixed_dictionaries({"cantidad": st.decimals(0, 90, places=3)}),
    st.fixed_dictionaries({"precio_unitario": st.integers(0, 90_000)}),
    st.fixed_dictionaries({"apartado": st.sampled_from([Apartado("A1", "Fase uno"), Apartado("", "Fase dos")])}),
    st.sampled_from([{"opcional": True}, {"aporta_cliente": True}, {"allowance": 2500}, {"texto": "Como la muestra."}]),
)


@cache
def priced(tipo, m2, text):
    book = replace(starter_book(), zone_factors={"28": Decimal("1.13")})
    raw = RawCallData.from_wire({"tipoReforma": tipo, "m2Suelo": m2, "tasteText": text, "provincia": "28"})
    return Toolkit(starter_lexicon(Domain.REFORMA), book).quote(raw)[1]


@st.composite
def edited_offers(draw):
    budget = priced(*draw(st.sampled_from(JOBS)))
    edits = draw(st.dictionaries(st.integers(0, len(budget.lines) - 1), EDITS, max_size=10))
    budget = replace(
        budget,
        lines=tuple(replace(line, **edits.get(at, {})) for at, line in enumerate(budget.lines)),
        discount_percent=draw(st.just(Decimal(0)) | st.decimals(0, 30, places=2)),
        tax_conditions=frozenset(budget.tax_rule.conditions if draw(st.booleans()) else ()),
    )
    return with_picks(worded(budget), [line.key for line in budget.opcionales if draw(st.booleans())])


@given(edited_offers())
def test_the_lines_stand_for_each_partida_once_and_add_up_to_the_base(offer):
    outline, budget = outline_of(offer), offer.budget
    charged = {partida.key: partida for partida in budget.charged if partida.key != DISCOUNT_KEY}
    assert sorted(key for line in outline.lines for key in line.keys) == sorted(charged)
    assert outline.works + sum(line.importe for line in outline.adjustments) == budget.subtotal
    for line in outline.lines:
        # Half a cent on each unit of a price that holds waste, and half on each rounded amount.
        assert abs(line.importe - sum(charged[key].importe for key in line.keys)) <= line.cantidad / 2 + len(line.keys)
    assert [line.importe for line in outline.optional.lines] == [option.importe for option in options_of(budget)]
    assert outline_of(Offer.from_wire(offer.to_wire())) == outline


@settings(max_examples=10, phases=[Phase.generate])
@given(edited_offers())
def test_every_format_has_the_same_amounts(offer):
    outline, budget = outline_of(offer), offer.budget
    amounts = [cents(line.cantidad * line.precio_unitario) for line in outline.lines]

    pdf = text_of(offer)
    page = squeezed(render_to_string("offers/works.html", {"offer": offer, "outline": outline}))
    for text in (pdf, page):
        for amount in amounts:
            _, found, text = text.partition(squeezed(euros(amount)))
            assert found
    assert squeezed(f"Base imponible {euros(budget.subtotal)}") in pdf
    assert squeezed(f"Total {euros(budget.total)}") in pdf

    sheet = sheet_of(offer)
    value = recalculated(sheet)
    rows = [cell.row for cell in sheet["H"] if cell.data_type == "f"]
    assert [value(f"G{row}") * 100 for row in rows[: len(amounts)]] == amounts
    assert [value(f"G{cell.row}") * 100 for cell in sheet["B"] if cell.value == "Total"] == [budget.total]

    reading = read(render(offer, "bc3"))
    assert reading.total == reading.stated_total == budget.subtotal
