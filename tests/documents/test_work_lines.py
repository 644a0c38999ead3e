from dataclasses import replace
from decimal import Decimal

import pytest

from plano.budget.result import Apartado, Medicion
from plano.budget.vocabulary import Calidad
from plano.catalog.starter_book import starter_book, starter_table
from tests.documents.offers import worded
from tests.documents.test_pdf import pages_of, squeezed, text_of
from tests.documents.test_xlsx import sheet_of
from voice.offers.difference import difference
from voice.offers.outline import outline_of
from voice.preferences.shapes import RawCallData
from voice.quotes.offer import Offer
from voice.quotes.places import rooms_named

FLOOR = "Suministro y colocación de porcelánico rectificado 60×60 en suelo"
CEILINGS = "Pintura plástica en techos"


@pytest.fixture
def flat(starter):
    return starter.quote(RawCallData.from_wire({"tipoReforma": "integral", "m2Suelo": 75}))[1]


def edited(budget, key, **fields):
    assert key in {line.key for line in budget.lines}
    return replace(budget, lines=tuple(replace(line, **fields) if line.key == key else line for line in budget.lines))


def lines_of(budget, label):
    return [line for line in outline_of(worded(budget)).lines if line.label == label]


def test_a_whole_flat_is_about_forty_lines_on_four_pages(flat):
    assert len(flat.partidas) > 100
    assert len(outline_of(worded(flat)).lines) <= 40
    assert len(pages_of(worded(flat))) <= 4


def test_a_material_and_its_fitting_are_one_line_across_rooms_with_the_waste_in_its_price(flat):
    [floor] = lines_of(flat, FLOOR)
    assert (floor.cantidad, floor.precio_unitario) == (Decimal("18.25"), 5846)
    assert floor.description == "Incluye adhesivo, cortes y rejuntado. En cocina y 2 baños."
    assert [(each.comentario, each.parcial) for each in floor.mediciones] == [
        ("Cocina", Decimal("9.25")),
        ("Baño", Decimal("4.5")),
        ("Baño 2", Decimal("4.5")),
    ]


def test_a_vanity_unit_is_not_more_metres_of_kitchen(flat):
    units = [line.place for line in outline_of(worded(flat)).lines if "muebles de melamina" in line.label]
    assert units == ["En cocina", "En 2 baños"]


@pytest.mark.parametrize(
    "edit", [{"precio_unitario": 1234}, {"texto": "En color gris."}, {"allowance": 300}, {"codigo": "E27"}]
)
def test_a_room_whose_terms_differ_keeps_its_own_line(flat, edit):
    lines = outline_of(worded(edited(flat, "salon.pintura_techo", **edit))).lines
    assert [line.place for line in lines if line.keys == ("salon.pintura_techo",)] == ["En salón"]


def test_lines_with_a_files_code_are_neither_merged_nor_reworded(flat):
    coded = replace(flat, lines=tuple(replace(line, codigo="E01") for line in flat.lines))
    assert [line.label for line in outline_of(worded(coded)).lines] == [line.label for line in flat.partidas]


def test_a_files_chapters_and_lines_are_printed_under_its_own_codes(flat):
    nested = Apartado("C02.1", "Techos", Apartado("C02", "Planta baja"))
    text = text_of(worded(edited(flat, "salon.pintura_techo", codigo="E27EPA020", apartado=nested)))
    assert squeezed("C02.1 Planta baja › Techos 204,30 € E27EPA020 Pintura de techo") in text


def test_a_material_with_a_quantity_of_its_own_is_listed_apart(flat):
    budget = edited(flat, "cocina.solado.suministro", cantidad=Decimal(15))
    assert [line.cantidad for line in lines_of(budget, "Suministro de porcelánico rectificado 60×60")] == [15]
    assert [line.cantidad for line in lines_of(budget, "Colocación de baldosa en suelo")] == [Decimal("9.25")]


@pytest.mark.parametrize(
    ("key", "label", "price"),
    [
        ("bano.inodoro", "Instalación de inodoro", 10_200),
        ("bano.solado.suministro", "Colocación de baldosa en suelo", 2800),
    ],
)
def test_what_the_client_brings_is_not_said_to_be_supplied(flat, key, label, price):
    [line] = lines_of(edited(flat, key, aporta_cliente=True), label)
    assert (line.precio_unitario, line.description) == (price, "En baño. Material aportado por el cliente.")


def test_a_work_that_the_firm_has_renamed_keeps_its_name_and_promises_nothing_more(flat):
    [line] = lines_of(edited(flat, "cocina.fregadero", label="Fregadero de acero"), "Fregadero de acero")
    assert line.texto == ""


def test_descriptions_and_allowances_are_printed_and_measurements_only_in_the_annex(flat):
    measured = (Medicion("Paño de la ventana", Decimal(2), Decimal("3.125"), None, Decimal("2.4")),)
    budget = edited(flat, "salon.pintura", cantidad=Decimal(15), mediciones=measured, texto="Color a elegir.")
    budget = edited(budget, "cocina.solado.suministro", allowance=2500)
    plain, annexed = worded(budget), worded(budget, show_measurements=True)
    text = text_of(plain)
    assert squeezed("Color a elegir. En salón.") in text
    assert squeezed("hasta 25,00 €/m²") in text
    assert "Paño" not in text
    assert squeezed("Paño de la ventana 2 3,125 2,4 15") in text_of(annexed)
    rows = sheet_of(annexed).parent["Mediciones"].values
    assert (None, "Paño de la ventana", 2, 3.125, None, 2.4, 15, None) in rows


def test_a_version_sent_line_by_line_stays_so_and_is_not_seen_as_changed(flat):
    stored = worded(flat).to_wire()
    for key in ("wording", "summary", "excluded", "clauses", "iban", "show_measurements", "unit_costs"):
        del stored[key]
    sent = Offer.from_wire(stored)
    assert [(line.label, line.importe) for line in outline_of(sent).lines] == [
        (partida.label, partida.importe) for partida in flat.partidas
    ]
    assert not difference(sent, worded(flat, summary="Una obra.", clauses="Una cláusula."))


def test_a_change_to_a_work_in_every_room_is_one_change(flat):
    dearer = [replace(line, precio_unitario=1100) if line.work == "pintura_techo" else line for line in flat.lines]
    after = replace(flat, lines=tuple(dearer))
    [change] = difference(worded(flat), worded(after)).lines
    assert (change.line.label, change.details) == (CEILINGS, ["otro precio"])
    assert change.amount == after.subtotal - flat.subtotal


def test_rooms_are_counted_only_when_none_of_their_kind_is_left_out():
    home = ["Cocina", "Salón", "Salón 2", "Dormitorio", "Dormitorio 2", "Dormitorio 3"]
    assert rooms_named(home[:5], home) == "cocina, 2 salones, dormitorio y dormitorio 2"


def test_the_wording_is_of_things_that_the_starter_book_has():
    book, wording = starter_book(), starter_table("wording")
    assert [key for key in wording["obra"] if (key, Calidad.MEDIA) not in book.works] == []
    assert [key for key in wording["extra"] if not book.recipes[key].rates] == []
    assert [key for key in wording["articulo"] if not book.items[f"{key}.media"].fitted] == []
    assert wording["ajuste"].keys() <= book.ajustes.keys()
