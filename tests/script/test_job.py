"""An answer changes only what it says, and the call asks what the job needs."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest

from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Extension, TipoReforma
from plano.catalog.starter_book import starter_book
from tests.script.talk import KITCHEN, NOW, agent_for, job_after, talk
from voice.preferences.shapes import RawCallData
from voice.script import replies
from voice.script.blocks import Topic
from voice.script.state import Estado

YES = ("sí, acepto", "sí")
TO_TASTES = (*YES, "media", "no", "cuanto antes", "no")
TWO_ROOMS = replace(KITCHEN, otras_estancias=(Estancia(TipoReforma.BANO, Decimal(5)),))
UNMEASURED = RawCallData(TipoReforma.COCINA, otras_estancias=(Estancia(TipoReforma.BANO),))
FLAT = RawCallData(TipoReforma.INTEGRAL, Decimal(80))
WINDOWS = RawCallData(TipoReforma.INTEGRAL, extension=Extension.PARCIAL, trabajos=("ventanas",))
PAINTING = RawCallData(TipoReforma.SALON, Decimal(20), taste_text="Solo pintar")


def renovated(prefs):
    return {room.id: room.area for room in prefs.rooms if room.id in prefs.whole_rooms}


def works(prefs):
    return {job.key: job.quantity for job in prefs.actuaciones if not job.whole}


def topics(form, **answers):
    """The questions that are put to a customer who agrees, and knows nothing but these answers."""
    agent, asked = agent_for(form), []
    dialogue = agent.answer(agent.start(NOW), "sí, acepto", NOW)
    answers = {
        "confirmacion": "sí",
        "resumen": "sí",
        "calidad": "media",
        "estructural": "no",
        "urgencia": "ya",
    } | answers
    while dialogue.estado is Estado.ACTIVE:
        asked += [] if dialogue.reading_back else [dialogue.asked.key]
        dialogue = agent.answer(dialogue, "sí" if dialogue.reading_back else answers.get(asked[-1], "no lo sé"), NOW)
    return " ".join(asked)


@pytest.mark.parametrize(
    ("form", "line"),
    [
        (TWO_ROOMS, "por completo la cocina, de 12 metros cuadrados, y el baño, de 5 metros cuadrados. ¿Es"),
        (FLAT, "por completo la vivienda, de 80 metros cuadrados. ¿Es"),
        (PAINTING, "No es una reforma completa. En el salón, de 20 metros cuadrados, sería solo esto: pintura. ¿Es"),
    ],
)
def test_the_first_question_has_every_room_and_the_extent(form, line):
    assert line in talk("sí, acepto", form=form).saying


@pytest.mark.parametrize(
    ("form", "answers", "rooms"),
    [
        (TWO_ROOMS, ["No, la cocina y el baño"], {"cocina": 12, "bano": 5}),
        (KITCHEN, ["No, la cocina y el baño"], {"cocina": 12, "bano": None}),
        (KITCHEN, ["Sí, y también el baño, de cuatro metros"], {"cocina": 12, "bano": 4}),
        (KITCHEN, ["No, falta el baño"], {"cocina": 12, "bano": None}),
        (TWO_ROOMS, ["No, solo el baño"], {"bano": 5}),
        (TWO_ROOMS, ["No, el baño mide seis metros"], {"cocina": 12, "bano": 6}),
        (FLAT, ["No, solo la cocina y el baño"], {"cocina": None, "bano": None}),
        (UNMEASURED, ["sí", "12 la cocina y 5 el baño"], {"cocina": 12, "bano": 5}),
        (UNMEASURED, ["sí", "el baño cinco y la cocina doce"], {"cocina": 12, "bano": 5}),
        (UNMEASURED, ["sí", "doce y cinco"], {"cocina": 12, "bano": 5}),
        (TWO_ROOMS, [*TO_TASTES[1:], "Me he equivocado: son 15 metros, no 12"], {"cocina": 15, "bano": 5}),
        (TWO_ROOMS, [*TO_TASTES[1:], "Me he equivocado: son 6 metros, no 5"], {"cocina": 12, "bano": 6}),
    ],
)
def test_rooms_and_their_sizes_are_as_the_customer_says(form, answers, rooms):
    assert renovated(job_after("sí, acepto", *answers, form=form)) == rooms


def test_the_forms_own_fields_follow_the_rooms():
    raw = talk("sí, acepto", "sí", "12 la cocina y 5 el baño", form=UNMEASURED).raw(UNMEASURED)
    assert (raw.tipo_reforma, raw.m2_suelo, raw.otras_estancias) == ("cocina", 12, TWO_ROOMS.otras_estancias)


def test_a_room_that_does_not_move_stays_in_the_flat():
    dialogue = talk(*YES, "media", "No, la cocina no se mueve", form=FLAT)
    assert dialogue.answers() == {"calidad": "media", "estructural": False}
    assert agent_for(FLAT).job(dialogue).prefs.whole_rooms == job_after(form=FLAT).whole_rooms


def test_a_wall_that_is_only_mentioned_is_not_knocked_down():
    answers = (*YES, "media", "El baño mide 6 metros; la pared del fondo tiene humedad", "sí")
    prefs, dialogue = job_after(*answers, form=TWO_ROOMS), talk(*answers, form=TWO_ROOMS)
    assert (prefs.estructural, renovated(prefs)) == (False, {"cocina": 12, "bano": 6})
    assert dialogue.question is Topic.ESTRUCTURAL


@pytest.mark.parametrize(
    ("answer", "job"),
    [("sí", "tirar_tabique"), ("Sí, un muro de carga.", "muro_carga"), ("sí, la cocina", "mover_humedo")],
)
def test_a_yes_to_structural_work_is_that_work_once(answer, job):
    assert list(works(job_after(*YES, "media", answer))) == [job]


def test_a_material_takes_the_place_of_the_one_that_is_refused():
    form = replace(KITCHEN, taste_text="Con encimera de mármol")
    prefs = job_after(*TO_TASTES, "La encimera de mármol no, mejor laminada", form=form)
    assert ([choice.codigo for choice in prefs.materials], prefs.ajustes) == (["encimera.laminado.media"], ())


def test_a_material_with_no_surface_answers_the_question_on_the_floor():
    assert job_after(*TO_TASTES, "con isla", "pues mármol").material_selections == {"suelo": "suelo.marmol.media"}


def test_what_is_struck_out_goes_and_the_agent_says_so():
    form = replace(KITCHEN, taste_text="Con isla")
    assert talk(*TO_TASTES, "Borra lo de la isla", form=form).saying.startswith("Quito: isla de cocina.")
    assert works(job_after(*TO_TASTES, "Borra lo de la isla", form=form)) == {}


@pytest.mark.parametrize("noise", ["¡Suscríbete al canal!", "Subtítulos realizados por la comunidad de Amara.org"])
def test_what_whisper_writes_for_noise_is_nobodys_words(noise):
    dialogue = talk(*TO_TASTES, noise)
    assert (dialogue.saying.startswith(replies.NOT_HEARD), dialogue.tastes) == (True, ())
    assert noise not in str(dialogue.transcript)
    assert talk(*TO_TASTES, f"Con isla. {noise}").tastes == ("Con isla.",)


def test_a_reason_for_a_hurry_is_no_job_and_an_afterthought_is():
    assert works(job_after(*TO_TASTES[:4], "Cuanto antes, que la caldera nos falla")) == {}
    assert list(works(job_after(*TO_TASTES[:4], "Cuanto antes, y añade una vinoteca"))) == ["vinoteca"]


def test_one_more_room_in_a_paint_job_is_painted_and_not_renovated():
    prefs = job_after("sí, acepto", "Sí, y también el pasillo", form=PAINTING)
    assert [(job.key, job.rooms) for job in prefs.actuaciones] == [("pintar", ("salon", "pasillo"))]


def test_a_whole_renovation_can_turn_out_to_be_one_job():
    prefs = job_after("sí, acepto", "No, solo cambiar la encimera")
    assert [job.key for job in prefs.actuaciones] == ["encimera"]
    asked = talk("sí, acepto", "no", "Son solo algunos trabajos")
    assert (asked.question, asked.raw(KITCHEN).extension) == (Topic.WORKS, Extension.PARCIAL)


def test_every_job_cites_the_words_that_asked_for_it():
    form = replace(KITCHEN, taste_text="Con isla")
    answers = (*YES, "media", "sí, un tabique", "ya", "no", "y una vinoteca")
    text, prefs = talk(*answers, form=form).raw(form).taste_text, job_after(*answers, form=form)
    cited = [words for job in prefs.actuaciones for words in job.words]
    assert len(cited) >= len(works(prefs)) == 3
    assert all(text[words.start : words.end] == words.matched for words in cited)


@pytest.mark.parametrize(
    ("form", "asked"),
    [
        (KITCHEN, "calidad estructural urgencia presupuestoTarget tasteText materiales elementoEstrella"),
        (FLAT, "calidad estructural urgencia presupuestoTarget tasteText banos materiales"),
        (WINDOWS, "calidad urgencia presupuestoTarget tasteText cantidad.ventanas"),
        (
            replace(WINDOWS, trabajos=(), taste_text="Cambiar tres ventanas"),
            "calidad urgencia presupuestoTarget tasteText",
        ),
        (replace(WINDOWS, trabajos=("desatasco",)), "urgencia presupuestoTarget tasteText"),
        (
            replace(WINDOWS, trabajos=("mosquitera", "ventanas", "puertas_interiores")),
            "calidad urgencia presupuestoTarget tasteText cantidad.ventanas cantidad.puertas_interiores",
        ),
    ],
)
def test_it_asks_what_the_job_needs_the_dearest_unknown_first(form, asked):
    assert topics(form) == f"confirmacion {asked} resumen"


@pytest.mark.parametrize(
    ("answer", "count"),
    [
        ("tres", 3),
        ("una", 1),
        ("Son 4 ventanas de 1,20 m", 4),
        ("dos en el salón y una en la cocina", 3),
        ("cinco: tres grandes y dos pequeñas", 5),
        ("tres, no, perdona, cuatro", 4),
    ],
)
def test_the_answer_to_a_recipes_question_is_its_quantity(answer, count):
    before = (*YES, "media", "ya", "no", "blancas")
    assert talk(*before, form=WINDOWS).saying.endswith(starter_book().recipes["ventanas"].question)
    assert works(job_after(*before, answer, form=WINDOWS)) == {"ventanas": count}


def test_a_flat_has_the_bathrooms_that_the_customer_counts():
    for answer, count in (("uno", 1), ("un baño y un aseo", 2), ("tres", 3)):
        prefs = job_after(*TO_TASTES, "luminoso", answer, form=FLAT)
        assert sum(room.startswith("bano") for room in prefs.whole_rooms) == count


def test_the_job_is_read_back_until_it_is_right():
    before = (*YES, "media", "ya", "no", "blancas", "tres")
    read = "Te leo lo que tengo. Solo esto: {} ventanas. Calidad media, cuanto antes. ¿Es correcto?"
    assert talk(*before, form=WINDOWS).saying == read.format(3)
    for correction in (["No, son cuatro"], ["sí, pero son cuatro ventanas"], ["no", "cuatro, no tres"]):
        assert talk(*before, *correction, form=WINDOWS).saying == f"Lo cambio. {read.format(4)}"
        assert talk(*before, *correction, "sí", form=WINDOWS).estado is Estado.COMPLETED


def test_a_second_call_goes_on_from_the_first():
    first = talk(*TO_TASTES, "con isla y vinoteca").raw(KITCHEN)
    assert list(works(job_after(*YES, "no", "quita la isla", form=first))) == ["vinoteca"]


def test_the_last_minute_is_announced_and_goes_to_the_read_back():
    late = agent_for().answer(talk(*YES), "premium", NOW + timedelta(minutes=7, seconds=10))
    assert late.saying.startswith(f"{replies.LAST_MINUTE} Te leo lo que tengo.")
    assert "premium" in late.saying


@pytest.mark.parametrize(
    ("form", "answer", "jobs"),
    [
        (replace(PAINTING, taste_text="", trabajos=("falso_techo",)), "De pladur", {"falso_techo": None}),
        (replace(WINDOWS, trabajos=("puertas_interiores",)), "lacadas en blanco", {"puertas_interiores": None}),
        (replace(WINDOWS, trabajos=("radiadores",)), "De aluminio, ocho en total", {"radiadores": 8}),
    ],
)
def test_a_description_of_the_work_in_hand_is_no_new_work(form, answer, jobs):
    assert works(job_after(*YES, "media", "ya", "no", answer, form=form)) == jobs


def test_a_question_takes_no_room_out():
    asked = (*TO_TASTES, "¿Y cuánto tiempo estaríamos sin baño?")
    assert renovated(job_after(*asked, form=TWO_ROOMS)) == {"cocina": 12, "bano": 5}


def test_one_room_can_be_partial_and_the_other_whole():
    prefs = job_after("sí, acepto", "El baño sí, entero, pero en la cocina solo es pintar", form=TWO_ROOMS)
    assert (renovated(prefs), works(prefs)) == ({"bano": 5}, {"pintar": None})


def test_only_what_is_asked_for_is_left_to_value():
    before = (*YES, "media", "ya", "no")
    for comma in (",", ""):
        described = f"Las quiero blancas{comma} y que aíslen bien del ruido."
        assert job_after(*before, described, form=WINDOWS).por_valorar == ()
    assert "sofá" in job_after(*before, "Blancas. Y tapizar el sofá", form=WINDOWS).por_valorar[0]
