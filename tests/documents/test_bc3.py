from hypothesis import given
from hypothesis import strategies as st

from panel.documents import render
from plano.catalog.imports.reader import read
from tests.documents.offers import HOSTILE, any_offer, line, offer_of


@given(any_offer)
def test_any_offer_reads_back_with_its_total_and_its_prices(offer):
    reading = read(render(offer, "bc3"))
    assert (reading.total or 0) == offer.budget.subtotal == (reading.stated_total or 0)
    sold = [(partida.precio_unitario, partida.unidad) for partida in offer.budget.charged]
    assert [(row.precio, row.unidad) for row in reading.rows] == [(price, unit) for price, unit in sold if price > 0]


@given(st.lists(st.text("abcdeñáéíóúüÑÁ¿ºª²€×«»", min_size=1, max_size=12), min_size=1, max_size=4).map(" ".join))
def test_spanish_text_survives_the_round_trip(label):
    assert read(render(offer_of([line(label, 1, "ud", 100)]), "bc3")).rows[0].nombre == label


def test_peoples_text_makes_no_record_or_field():
    plain = render(offer_of([line("a", 1, "ud", 100, medicion="a")], title="a", notes="a"), "bc3")
    hostile = render(offer_of([line(HOSTILE, 1, "ud", 100, medicion=HOSTILE)], title=HOSTILE, notes=HOSTILE), "bc3")
    assert [hostile.count(mark) for mark in b"~|\\"] == [plain.count(mark) for mark in b"~|\\"]


def test_it_is_written_as_estimating_programs_expect():
    data = render(offer_of(discount=5), "bc3")
    records = [record.split("|") for record in data.decode("cp1252").split("~")[1:]]
    codes = [record[1] for record in records if record[0] == "C"]
    assert records[0][5] == "ANSI"
    assert data.endswith(b"|\r\n\x1a")
    assert data.count(b"\n") == data.count(b"\r\n")
    assert codes[0] == "P2026_0007##"
    assert len(set(codes)) == len(codes)
    assert "Opcional, no incluido en el total: Toallero eléctrico, 2 ud, 379,80 €" in records[4][2]
    assert b"~M|02#\\02.01|2\\1\\|12.5|" in data
