"""Nobody's edit of a quote erases another's."""

import pytest

from tests.cast import signed_in, submit
from tests.panel.forms import as_shown
from tests.panel.sheet import budget, line, opened, type_in, url
from voice.leads.models import Lead

FLOOR = "cocina.solado"


@pytest.fixture
def other(colleague):
    return signed_in(colleague)


def test_the_terms_keep_the_other_persons_discount_even_through_a_validation_error(panel, other, lead):
    address = url("lead-terms", lead)
    save = opened(panel, address)
    opened(other, address)(discount_percent="5")
    refused = save(notes="Sin licencia", validity_days="0")
    assert panel.post(address, as_shown(refused.context["form"]) | {"validity_days": 15}).status_code == 302
    quote = Lead.objects.get().quote
    assert (quote.discount_percent, quote.notes, quote.validity_days) == (5, "Sin licencia", 15)


def test_the_client_keeps_the_other_persons_nif(panel, other, lead):
    save = opened(panel, url("lead-client", lead))
    opened(other, url("lead-client", lead))(nif="12345678Z")
    save(address="Calle de Prueba 1")
    assert Lead.objects.values_list("nif", "address").get() == ("12345678Z", "Calle de Prueba 1")


def test_a_line_keeps_the_other_persons_price_and_measurements(panel, other, lead):
    address = url("concepto-edit", lead, FLOOR)
    save = opened(panel, address)
    opened(other, address)(precioUnitario="41", mediciones=[["", "2", "7", "", ""]])
    save(label="Solado a mi manera")
    floor = line(lead, FLOOR)
    assert (floor.label, floor.precio_unitario, floor.cantidad, len(floor.mediciones)) == (
        "Solado a mi manera",
        4100,
        14,
        1,
    )


def test_a_cell_that_both_typed_in_asks_and_then_obeys(panel, other, lead):
    type_in(other, lead, FLOOR, shown="12", cantidad="13")
    assert "«13»" in type_in(panel, lead, FLOOR, shown="12", cantidad="14").context["refusal"]
    assert line(lead, FLOOR).cantidad == 13
    type_in(panel, lead, FLOOR, shown="13", cantidad="14")
    assert line(lead, FLOOR).cantidad == 14


def test_a_line_that_the_other_person_removed_says_so(panel, other, lead):
    save = opened(panel, url("concepto-edit", lead, FLOOR))
    other.post(url("concepto-act", lead, FLOOR), {"accion": "quitar"})
    assert "alguien lo ha quitado" in save(precioUnitario="1").text


@pytest.fixture
def three_rooms(firm, vocabulary):
    more = [{"tipoReforma": "bano", "m2Suelo": 4}, {"tipoReforma": "salon", "m2Suelo": 20}]
    return submit(firm, "", otrasEstancias=more)


def test_rooms_are_told_apart_after_the_other_person_removes_one_and_adds_one(panel, other, three_rooms):
    address = url("lead-rooms", three_rooms)
    save = opened(panel, address, "formset")
    added = {"estancias-TOTAL_FORMS": 4, "estancias-3-tipo": "dormitorio", "estancias-3-m2": "9"}
    opened(other, address, "formset")(**{"estancias-0-DELETE": "on", "estancias-1-m2": "6"}, **added)
    assert save(**{"estancias-1-alto": "3", "estancias-2-m2": "25"}).status_code == 302
    rooms = Lead.objects.get().quote.preferences.measured_rooms
    assert [(room.tipo, room.area, room.height) for room in rooms] == [
        ("bano", 6, 3),
        ("salon", 25, 2.5),
        ("dormitorio", 9, 2.5),
    ]


def test_a_change_to_a_room_that_is_gone_is_not_lost_in_silence(panel, other, three_rooms):
    address = url("lead-rooms", three_rooms)
    save = opened(panel, address, "formset")
    opened(other, address, "formset")(**{"estancias-1-DELETE": "on"})
    before = budget(three_rooms)
    assert "Otra persona ha quitado esta estancia" in save(**{"estancias-1-m2": "7"}).text
    assert budget(three_rooms) == before
