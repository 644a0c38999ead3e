"""An instruction reaches the part of the quote that it names, and no other."""

from decimal import Decimal

import pytest

from plano.budget.result import SITE, Partida
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from tests.cast import submit
from tests.changes.test_proposals import change, propose
from tests.takeoffs.test_quotes import loaded
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, add_conceptos
from voice.quotes.reconciliation import stored_form

LABOURER = Partida("manual.1", Capitulo.VARIOS, "Dos días de peón", Decimal(1), Unidad.UD, 140_00, Origen.MANUAL)


@pytest.fixture
def flat(firm, vocabulary):
    return submit(firm, "Con suelo laminado", tipoReforma="integral", m2Suelo=60, extension="completa")


@pytest.fixture
def notes(firm, vocabulary):
    return submit(firm, "Lacar 6 puertas", tipoReforma="integral", m2Suelo=60, extension="parcial")


def repriced(lead, text):
    before = {line.key: line.precio_unitario for line in budget_of(lead.quote).partidas}
    return {key for key, line in change(lead, text).items() if line.precio_unitario != before[key]}


def keys(lead, **having):
    lines = budget_of(lead.quote).partidas
    return {line.key for line in lines if all(getattr(line, name) == value for name, value in having.items())}


@pytest.mark.parametrize(
    ("text", "having"),
    [
        ("sube la fontanería un 8%", {"capitulo": Capitulo.FONTANERIA}),
        ("baja un 5% la electricidad", {"capitulo": Capitulo.ELECTRICIDAD}),
        ("sube la albañilería 300 euros", {"capitulo": Capitulo.ALBANILERIA}),
        ("sube el baño un 10%", {"estancia": "Baño"}),
        ("sube la pintura del salón un 10%", {"capitulo": Capitulo.PINTURA, "estancia": "Salón"}),
        ("sube un 5% por lo que han subido los materiales", {}),
    ],
)
def test_a_move_reaches_the_chapter_or_the_room_that_it_names(flat, text, having):
    assert set() != keys(flat, **having) == repriced(flat, text)


def test_a_move_says_what_it_reaches(flat):
    assert propose(flat, "sube la fontanería un 8%").steps[0].label.endswith("(Fontanería)")


def test_a_room_that_is_said_of_another_job_does_not_narrow_a_move(flat):
    assert propose(flat, "sube todo un 10 % y pon un termo en la cocina").steps[-1].label.endswith("todos los precios")


@pytest.mark.parametrize(
    "text", ["sube la mano de obra un 10%", "sube los materiales un 5%", "sube la carpintería un 10%"]
)
def test_a_move_of_what_has_no_lines_of_its_own_is_left_to_a_person(flat, text):
    proposal = propose(flat, text)
    assert (proposal.steps, [words.matched for words in proposal.not_understood]) == ([], [text])


def test_a_move_reaches_a_files_own_chapter(panel, vocabulary):
    rows = "Código;Concepto;Ud;Cantidad;Precio\n1;ACABADOS\n1.1;Estuco;m2;2;10\n2;OTROS\n2.1;Rótulo;ud;1;50\n"
    lead = loaded(panel, rows, own_prices="no").lead
    assert [line.precio_unitario for line in change(lead, "sube los acabados un 10%").values()] == [11_00, 50_00]


@pytest.mark.parametrize(("text", "count"), [("son 7 puertas", 7), ("las puertas a 120", 6)])
def test_a_figure_for_a_thing_that_is_known_corrects_its_job(notes, text, count):
    change(notes, text)
    assert [(job.key, job.cantidad) for job in notes.quote.preferences.actuaciones] == [("lacar_puertas", count)]


def test_a_thing_that_is_asked_for_is_still_another_job(notes):
    change(notes, "añade 2 puertas a 300")
    assert {job.key for job in notes.quote.preferences.actuaciones} == {"lacar_puertas", "puertas_interiores"}


def test_a_material_that_only_names_the_job_is_not_chosen_again(flat):
    assert len(propose(flat, "la tarima ponla a 29").steps) == 1


def test_a_material_gives_way_only_in_the_rooms_that_are_named(flat):
    (step,) = propose(flat, "en los dormitorios parquet en vez de laminado").steps
    assert step.label.startswith("Cambiar a: Parquet")


def test_a_price_for_a_line_of_the_firms_own_goes_on_that_line(notes):
    add_conceptos(notes.quote, Editor(), "Añade", [stored_form(LABOURER)])
    lines = change(notes, "el peón son 280")
    assert [line.precio_unitario for line in lines.values() if line.actuacion not in ("lacar_puertas", SITE)] == [
        280_00
    ]
