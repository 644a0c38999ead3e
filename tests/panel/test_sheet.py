from dataclasses import replace
from decimal import Decimal
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from plano.budget.money import euros
from plano.budget.result import BLANK, Apartado
from tests.cast import signed_in, submit
from tests.offers.sent import answer, send
from tests.panel.sheet import HTMX, add, budget, line, opened, row_id, type_in, undo, url
from voice.leads.models import Lead
from voice.leads.orchestrator import price_lead
from voice.quotes.editing import Editor, add_conceptos
from voice.quotes.models import PRICE_FACTOR, Quote
from voice.quotes.reconciliation import stored_form
from voice.quotes.tally import tally_of

FLOOR = "cocina.solado"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("12,5", "12.5"),
        ("0,125", "0.125"),
        ("0.125", "0.125"),
        ("1.250", "1250"),
        ("=3 x 4,2 + 1", "13.6"),
        ("9-2*2", "5"),
    ],
)
def test_a_quantity_is_typed_as_in_a_spreadsheet(panel, lead, typed, meant):
    type_in(panel, lead, FLOOR, cantidad=typed)
    assert line(lead, FLOOR).cantidad == Decimal(meant)


@pytest.mark.parametrize("typed", ["", "mucho", "3x", "+", "1e9", "9999x9999", "x".join("9" * 300), "m2"])
def test_a_cell_that_is_no_quantity_is_refused_and_changes_nothing(panel, lead, typed):
    before = budget(lead)
    assert type_in(panel, lead, FLOOR, cantidad=typed).context["refusal"]
    assert budget(lead) == before


def test_a_saved_cell_answers_with_its_line_those_that_follow_it_and_the_sums(panel, firm, vocabulary):
    lead = submit(firm, "parquet en espiga", tipoReforma="salon")
    saved = type_in(panel, lead, "salon.tarima", precioUnitario="20")
    sent = {row["label"]: row["importe"] for row in saved.context["rows"]}
    assert sent == {
        each.label: euros(each.importe) for each in (line(lead, "salon.tarima"), line(lead, "ajuste.espiga"))
    }
    assert f'id="total">{euros(budget(lead).total)}' in saved.text


def test_a_quantity_set_by_hand_is_no_longer_a_formula_nor_a_guess(panel, firm, vocabulary):
    lead = submit(firm, "", m2Suelo=None)
    guessed = line(lead, FLOOR)
    type_in(panel, lead, FLOOR, precioUnitario="33")
    assert (line(lead, FLOOR).medicion, line(lead, FLOOR).estimada) == (guessed.medicion, True)
    type_in(panel, lead, FLOOR, cantidad="14")
    assert (line(lead, FLOOR).medicion, line(lead, FLOOR).estimada) == ("", False)


def test_a_guessed_area_stays_a_guess_through_a_save_of_the_rooms(panel, firm, vocabulary):
    lead = submit(firm, "", tipoReforma="integral", m2Suelo=80)
    assert "≈ 9,6" in panel.get(url("lead-rooms", lead)).text
    opened(panel, url("lead-rooms", lead), "formset")(**{"estancias-0-alto": "2,7", "estancias-1-m2": "5"})
    kitchen, bathroom, *_ = Lead.objects.get().quote.preferences.measured_rooms
    assert (kitchen.estimated, kitchen.height, bathroom.estimated) == (True, Decimal("2.7"), False)


def test_measurement_lines_give_the_quantity_until_another_is_typed(panel, lead):
    rows = [["Planta baja", "", "", "", ""], ["Cocina", "1", "4,2", "3", ""], ["Pilar", "-2", "0,35", "0,35", ""]]
    opened(panel, url("concepto-edit", lead, FLOOR))(mediciones=rows)
    opened(panel, url("concepto-edit", lead, FLOOR))(texto="Con junta de 2 mm", topeMaterial="25")
    price_lead(Lead.objects.get(), todays_prices=True)
    floor = line(lead, FLOOR)
    assert (floor.cantidad, len(floor.mediciones)) == (Decimal("12.355"), 3)
    assert (floor.texto, floor.allowance) == ("Con junta de 2 mm", 25_00)
    type_in(panel, lead, FLOOR, cantidad="13")
    assert line(lead, FLOOR).mediciones == ()


def test_a_bad_measurement_names_its_line(panel, lead):
    saved = opened(panel, url("concepto-edit", lead, FLOOR))(
        mediciones=[["A", "1", "", "", ""], ["B", "dos", "", "", ""]]
    )
    assert saved.context["form"].errors["mediciones"][0].startswith("Línea 2:")


def test_a_new_line_is_asked_for_its_share_of_materials(panel, lead):
    refused = opened(panel, url("concepto-add", lead))(label="Lavadora", precioUnitario="400")
    assert list(refused.context["form"].errors) == ["porcentajeMateriales"]


def test_a_files_line_keeps_its_decimals_and_stops_being_por_valorar_even_at_zero(panel, lead):
    unpriced = replace(BLANK, label="Zanja", cantidad=Decimal("0.12345"), por_valorar=True)
    add_conceptos(lead.quote, Editor(), "Carga", [stored_form(unpriced)])
    opened(panel, url("concepto-edit", lead, "Zanja"))(texto="A mano")
    assert (line(lead, "Zanja").cantidad, Lead.objects.get().quote.pricing) == (Decimal("0.12345"), "incomplete")
    type_in(panel, lead, "Zanja", precioUnitario="0")
    assert Lead.objects.get().quote.pricing == "complete"


def test_the_firms_own_chapters_are_named_filled_ordered_and_offered_again(panel, lead):
    def chapters():
        return [
            (each.capitulo.label, len(each.partidas)) for each in budget(lead).chapters if each.partidas[0].apartado
        ]

    add(panel, lead, capitulo="nuevo", nuevo_capitulo="Domótica")
    ticked = f"{row_id(lead, FLOOR)},{row_id(lead, 'isla_cocina')}"
    panel.post(url("concepto-selection", lead), {"lineas": ticked, "capitulo": "nuevo", "nuevo_capitulo": "Fase 2"})
    assert chapters() == [("Domótica", 1), ("Fase 2", 2)]
    address = url("lead-chapter", lead) + '?capitulo=["", "Fase 2"]'
    panel.post(address, {"accion": "subir"})
    panel.post(address, {"nombre": "Fase 1"})
    price_lead(Lead.objects.get(), todays_prices=True)
    assert chapters() == [("Fase 1", 2), ("Domótica", 1)]
    offered = panel.get(url("concepto-add", submit(lead.firm)), headers=HTMX).text
    assert ["Domótica" in offered, "Fase 1" in offered, "Fase 2" in offered] == [True, True, False]
    opened(panel, url("concepto-edit", lead, FLOOR))(capitulo="revestimientos")
    assert (line(lead, FLOOR).apartado, line(lead, "Portes").apartado) == (None, Apartado("", "Domótica"))


def test_edits_of_every_kind_are_undone_in_turn(panel, lead):
    states = [budget(lead)]
    for edit in (
        lambda: type_in(panel, lead, FLOOR, precioUnitario="99"),
        lambda: type_in(panel, lead, FLOOR, precioUnitario="98"),
        lambda: opened(panel, url("concepto-edit", lead, FLOOR))(mediciones=[["", "2", "3", "", ""]], opcional="on"),
        lambda: add(panel, lead),
        lambda: panel.post(url("concepto-act", lead, "Portes"), {"accion": "subir"}),
        lambda: panel.post(url("concepto-selection", lead), {"lineas": row_id(lead, FLOOR), "accion": "quitar"}),
        lambda: type_in(panel, lead, "isla_cocina", precioUnitario="2000"),
        lambda: panel.post(url("job-change", lead), {"trabajo": "isla_cocina", "accion": "quitar"}),
        lambda: panel.post(url("job-add", lead), {"receta": "campana"}),
    ):
        edit()
        assert budget(lead) not in states
        states.append(budget(lead))
    for state in reversed(states[:-1]):
        undo(panel, lead)
        assert budget(lead) == state
    assert "No queda nada tuyo" in undo(panel, lead).text


def test_undoing_leaves_what_another_has_done_since(panel, lead, colleague):
    before, other = line(lead, FLOOR), signed_in(colleague)
    type_in(panel, lead, "isla_cocina", precioUnitario="1")
    type_in(panel, lead, FLOOR, precioUnitario="99")
    type_in(other, lead, FLOOR, cantidad="20")
    type_in(other, lead, "isla_cocina", precioUnitario="2")
    undo(panel, lead)
    assert (line(lead, FLOOR).precio_unitario, line(lead, FLOOR).cantidad) == (before.precio_unitario, 20)
    assert "No se puede deshacer" in undo(panel, lead).text
    assert line(lead, "isla_cocina").precio_unitario == 2_00


def test_a_lines_text_stays_text(panel, lead):
    add(panel, lead, label='"><b>x', texto="<b>y", capitulo="nuevo", nuevo_capitulo='"><b>z')
    pages = [url("lead", lead), url("concepto-edit", lead, '"><b>x'), url("concepto-search", lead) + "?label=x"]
    answers = [*map(panel.get, pages), type_in(panel, lead, '"><b>x', cantidad="2")]
    assert [("&lt;b&gt;x" in each.text, "<b>" in each.text) for each in answers] == [(True, False)] * 4


def test_the_firm_adds_and_removes_its_own_photos_and_not_the_clients(panel, firm, vocabulary):
    def jpeg():
        Image.new("RGB", (40, 30)).save(data := BytesIO(), "JPEG")
        return SimpleUploadedFile("obra.jpg", data.getvalue())

    lead = submit(firm, photos=[b"theirs"])
    panel.post(url("lead-photos", lead), {"photos": [jpeg(), jpeg()]})
    theirs, first, second = lead.photos.all()
    for photo, accion in ((theirs, "mostrar"), (theirs, "borrar"), (first, "borrar"), (second, "mostrar")):
        panel.post(reverse("panel:lead-photo-change", args=[lead.pk, photo.pk]), {"accion": accion})
    assert list(lead.photos.values_list("pk", "in_offer")) == [(theirs.pk, False), (second.pk, True)]


def test_a_tally_adds_up_to_the_whole_budget(panel, firm, vocabulary):
    lead = submit(firm, "Parquet en espiga, y quizá una isla", tipoReforma="integral", m2Suelo=80)
    Quote.objects.update(discount_percent=5, tax_conditions=lead.quote.tax_rule["condiciones"])
    add(panel, lead, porcentajeMateriales=80, coste="20", texto="Largo", mediciones=[["", "2", "3", "", ""]])
    opened(panel, url("concepto-edit", lead, FLOOR))(aportaCliente="on", capitulo="nuevo", nuevo_capitulo="Aparte")
    lead.quote.conceptos.filter(key="bano.solado").update(edits={PRICE_FACTOR: 1.1})
    whole, tally = budget(lead), tally_of(Quote.objects.get()).budget
    assert [(p.key, p.chapter, p.importe) for p in tally.partidas] == [
        (p.key, p.chapter, p.importe) for p in whole.partidas
    ]
    assert (tally.impuesto, tally.total) == (whole.impuesto, whole.total)


def test_a_files_nested_chapter_is_kept_by_an_edit_and_can_be_chosen(panel, lead):
    nested = Apartado("1.2", "Zanjas", Apartado("1", "Tierras"))
    add_conceptos(lead.quote, Editor(), "Carga", [stored_form(replace(BLANK, label="Zanja", apartado=nested))])
    opened(panel, url("concepto-edit", lead, "Zanja"))(texto="A mano")
    choices = panel.get(url("concepto-add", lead)).context["form"].fields["capitulo"].choices
    add(panel, lead, capitulo=next(value for value, title in choices if title == "1.2 Zanjas"))
    assert (line(lead, "Zanja").apartado, line(lead, "Portes").apartado) == (nested, nested)


def test_a_cell_saved_on_a_won_job_shows_as_pending_against_what_was_agreed(panel, lead):
    agreed = answer(send(lead)).accepted_total
    patch = type_in(panel, lead, "isla_cocina", precioUnitario="4000").text
    assert f'id="total">{euros(agreed)}' in patch
    assert f"{euros(budget(lead).total)} con los cambios pendientes" in patch
