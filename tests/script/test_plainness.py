"""The job changes only by words that plainly change it."""

from dataclasses import replace
from decimal import Decimal

import pytest

from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Calidad, Extension, TipoReforma, Urgencia
from tests.script.talk import KITCHEN, job_after, talk
from tests.script.test_job import TO_TASTES, WINDOWS, YES, renovated, works
from voice.preferences.shapes import RawCallData
from voice.script.blocks import Topic

TO_DETAILS = (*YES, "media", "ya", "no")


def partial(tipo, key):
    return RawCallData(tipo, Decimal(10), extension=Extension.PARCIAL, trabajos=(key,))


@pytest.mark.parametrize(
    ("key", "answer", "added"),
    [
        ("mampara", "Corredera, transparente", set()),
        ("punto_electrico", "Blancos, empotrados", set()),
        ("banera_por_ducha", "Mampara de cristal", {"mampara"}),
        ("mampara", "Transparente, y una puerta corredera", {"puerta_corredera"}),
    ],
)
def test_a_bare_word_describes_the_work_in_hand(key, answer, added):
    assert works(job_after(*TO_DETAILS, answer, form=partial(TipoReforma.BANO, key))).keys() == {key, *added}


@pytest.mark.parametrize(
    "answer",
    ["estuvimos en uno con jacuzzi y microcemento pero eso es mucho", "en el piso todo es de tarima, que combine"],
)
def test_what_is_somewhere_else_is_not_priced(answer):
    prefs = job_after(*TO_TASTES, answer)
    assert not works(prefs)
    assert not prefs.materials


def test_a_material_in_a_reason_is_not_chosen():
    given = job_after(*TO_TASTES, "suelo de parquet", "El suelo mejor laminado, que el perro raya el parquet")
    assert [each.codigo for each in given.materials] == [
        each.codigo for each in job_after(*TO_TASTES, "suelo laminado").materials
    ]


def test_a_remark_does_not_take_out_what_the_form_asked_for():
    form = replace(WINDOWS, trabajos=("instalacion_electrica",))
    assert "instalacion_electrica" in works(job_after("sí, acepto", "Sí, los cables son de tela todavía", form=form))


def test_a_job_that_was_missing_does_not_narrow_the_rest():
    prefs = job_after(*TO_TASTES, "no", "no", "no", "Falta cambiar la ventana de la cocina")
    assert (renovated(prefs), list(works(prefs))) == ({"cocina": 12}, ["ventanas"])


def test_a_job_or_a_room_is_given_up_by_its_noun():
    assert not works(job_after(*TO_TASTES, "con un cerramiento de cristal", "Ya no quiero el cerramiento"))
    form = replace(KITCHEN, otras_estancias=(Estancia(TipoReforma.PASILLO, Decimal(6)),))
    assert renovated(job_after(*YES, "el pasillo déjalo, que no nos llega", form=form)) == {"cocina": 12}


@pytest.mark.parametrize("answer", ["Pon otro en el dormitorio, dos en total", "y otro para el dormitorio"])
def test_another_in_another_room_is_one_more(answer):
    form = partial(TipoReforma.SALON, "aire_acondicionado")
    (job,) = job_after(*TO_DETAILS, "no", answer, form=form).actuaciones
    assert (job.cantidad, set(job.rooms)) == (2, {"salon", "dormitorio"})


@pytest.mark.parametrize("answer", ["que no resbale el suelo", "no, los tabiques se quedan como están"])
def test_a_no_to_something_else_keeps_the_figure_that_is_read_back(answer):
    assert job_after(*YES, "media, y unos doce mil euros", answer).presupuesto_target == 1_200_000


def test_second_thoughts_about_the_calidad_are_none_about_consent():
    answers = (*TO_TASTES, "he cambiado de opinión, mejor calidad alta")
    assert talk(*answers).question is not Topic.CONSENT
    assert job_after(*answers).calidad_global is Calidad.PREMIUM


def test_roundabout_answers_to_the_closed_questions():
    assert talk(*YES, "buena, pero sin lujos").slots["calidad"] == Calidad.MEDIA
    assert job_after(*YES, "media", "no", "en un mes y medio o dos").urgencia is Urgencia.MEDIA


def test_the_work_that_is_named_for_another_room_is_the_whole_job():
    answers, form = ("sí, acepto", "Quiero cambiar las ventanas, que entra frío"), RawCallData(TipoReforma.OTRO)
    prefs = job_after(*answers, form=form)
    assert (renovated(prefs), list(works(prefs))) == ({}, ["ventanas"])
    assert "en otra estancia" not in talk(*answers, form=form).saying


def test_a_later_request_does_not_ask_for_earlier_words():
    assert not works(job_after(*YES, "Media tirando a buena, pon media"))


def test_a_bare_no_takes_out_the_job_before_it():
    assert not works(job_after(*TO_TASTES, "con los electrodomésticos", "los electrodomésticos no que los compro yo"))


def test_one_in_each_room_is_as_many_as_the_rooms():
    form = RawCallData(
        TipoReforma.DORMITORIO, Decimal(12), otras_estancias=(Estancia(TipoReforma.DORMITORIO, Decimal(9)),)
    )
    assert works(job_after(*TO_TASTES, "un armario empotrado en cada uno", form=form)) == {"armario_empotrado": 2}


def test_a_job_on_top_does_not_narrow_the_rest():
    answer = "Gris claro, encimera de granito y una puerta corredera. Y pintar el salón, de paso"
    assert renovated(job_after(*TO_TASTES, answer)) == {"cocina": 12}
