"""Customers point at the job in hand, and seldom name it as its recipe does."""

from decimal import Decimal

import pytest

from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Calidad, Extension, TipoReforma, Urgencia
from tests.script.talk import KITCHEN, job_after, talk
from tests.script.test_job import TO_TASTES, YES, renovated, works
from voice.preferences.shapes import RawCallData
from voice.script import replies
from voice.script.blocks import Topic
from voice.script.state import Estado

COCINA, BANO, SALON = TipoReforma.COCINA, TipoReforma.BANO, TipoReforma.SALON
CONSENTS = "sí, acepto"
TO_DETAILS = (*YES, "media", "ya", "no")
TWO_BATHROOMS = RawCallData(BANO, otras_estancias=(Estancia(BANO),))


def partial(tipo, *keys, m2=Decimal(10)):
    return RawCallData(tipo, m2, extension=Extension.PARCIAL, trabajos=keys)


def areas(prefs):
    return {room.id: room.area for room in prefs.rooms}


@pytest.mark.parametrize(
    "answer",
    [
        "La vinoteca déjala, que no bebemos",
        "la vinoteca fuera",
        "Anula lo de la vinoteca, que me la regalan",
        "La vinoteca al final no",
        "la vinoteca no la pongas que no cabe el horno",
    ],
)
def test_a_job_is_struck_out_by_its_name_and_its_reason_adds_nothing(answer):
    assert works(job_after(*TO_TASTES, "con isla y vinoteca", answer)).keys() == {"isla_cocina"}


def test_a_thing_that_is_left_while_another_goes_stays():
    prefs = job_after(*TO_TASTES, "con isla y vinoteca", "La isla déjala, pero quita la vinoteca")
    assert works(prefs).keys() == {"isla_cocina"}


@pytest.mark.parametrize("answer", ["Sí, quita el gotelé", "Sí, quiero eliminar el gotelé de una vez"])
def test_to_remove_what_the_job_removes_is_the_job(answer):
    assert "quitar_gotele" in works(job_after(CONSENTS, answer, form=partial(SALON, "quitar_gotele", "pintar")))


def test_a_noun_is_the_job_that_acts_on_it():
    form = partial(COCINA, "pintar_azulejos", "pintar_muebles")
    assert works(job_after(*TO_DETAILS, "los muebles en azul", form=form)).keys() == set(form.trabajos)
    assert works(job_after(*TO_DETAILS, "Olvida lo de los muebles", form=form)).keys() == {"pintar_azulejos"}


@pytest.mark.parametrize(
    ("tipo", "key", "answer", "other"),
    [
        (TipoReforma.TERRAZA, "reja", "Cambiarla no, con pintarla me vale", "pintar_metal"),
        (TipoReforma.PASILLO, "puertas_interiores", "Cambiarlas no, prefiero lacarlas", "lacar_puertas"),
    ],
)
def test_a_pronoun_is_the_thing_in_hand(tipo, key, answer, other):
    assert works(job_after(CONSENTS, answer, form=partial(tipo, key))).keys() == {other}


@pytest.mark.parametrize("answer", ["Sí, el vecino tuvo una fuga el mes pasado", "Sí, que con la humedad se abrió"])
def test_the_story_after_a_yes_adds_no_job(answer):
    assert works(job_after(CONSENTS, answer, form=partial(BANO, "reparar_techo"))).keys() == {"reparar_techo"}


@pytest.mark.parametrize(
    ("answer", "rooms"),
    [
        ("Pintar sí, pero es en el pasillo, no en el salón", {"pasillo"}),
        ("Sí, y lo mismo en el pasillo", {"salon", "pasillo"}),
        ("Sí, pero no solo el salón, también el pasillo", {"salon", "pasillo"}),
    ],
)
def test_a_partial_job_moves_or_spreads_to_another_room(answer, rooms):
    prefs = job_after(CONSENTS, answer, form=partial(SALON, "pintar"))
    assert {room for each in prefs.actuaciones for room in each.rooms} == rooms


def test_one_room_of_several_is_only_painted():
    form = RawCallData(COCINA, otras_estancias=(Estancia(BANO), Estancia(SALON)))
    prefs = job_after(CONSENTS, "El salón no va entero, ahí solo pintar", form=form)
    assert prefs.whole_rooms == {"cocina", "bano"}
    assert [each.rooms for each in prefs.actuaciones if each.key == "pintar"] == [("salon",)]


def test_a_home_is_narrowed_to_rooms_that_are_still_whole():
    prefs = job_after(CONSENTS, "La casa entera no, solo el baño y la cocina", form=RawCallData(TipoReforma.INTEGRAL))
    assert prefs.whole_rooms == {"cocina", "bano"}


@pytest.mark.parametrize(
    "answer", ["Seis uno y tres el otro", "Un baño seis y el otro tres", "El grande seis, el pequeño tres"]
)
def test_a_pronoun_is_no_size(answer):
    assert areas(job_after(*YES, answer, form=TWO_BATHROOMS)) == {"bano": 6, "bano2": 3}


def test_the_size_of_a_room_that_is_added_leaves_the_others_theirs():
    prefs = job_after(CONSENTS, "Sí, y falta el baño, también entero. Tiene cuatro metros")
    assert areas(prefs) == {"cocina": KITCHEN.m2_suelo, "bano": 4}


def test_a_large_size_is_no_budget():
    prefs = job_after(*YES, "Ciento ochenta entre las dos plantas", form=RawCallData(TipoReforma.INTEGRAL))
    assert (prefs.home_m2, prefs.presupuesto_target) == (180, None)


@pytest.mark.parametrize(
    "answer", ["A ver, la cocina, dos dormitorios y el salón... cuatro", "una, dos, tres... cuatro"]
)
def test_counting_aloud_ends_in_the_total(answer):
    form = partial(TipoReforma.INTEGRAL, "ventanas", m2=None)
    assert works(job_after(*TO_DETAILS, "de PVC", answer, form=form)) == {"ventanas": 4}


@pytest.mark.parametrize(
    ("answer", "urgencia"),
    [
        ("Ya, que llevamos dos años esperando", Urgencia.ALTA),
        ("Sin prisa, solo vamos en primavera", Urgencia.BAJA),
        ("Para el verano, que en septiembre nace la niña", Urgencia.MEDIA),
        ("Hasta noviembre nada", Urgencia.BAJA),
        ("No antes de abril", Urgencia.MEDIA),
        ("Para final de año", Urgencia.BAJA),
    ],
)
def test_the_date_is_the_one_that_answers(answer, urgencia):
    assert job_after(*YES, "media", "no", answer).urgencia is urgencia


@pytest.mark.parametrize("answer", ["Sube la calidad a premium y ponme isla", "Antes dije media, pero mejor premium"])
def test_the_quality_is_changed_late(answer):
    assert job_after(*TO_TASTES, "blanca", answer).calidad_global is Calidad.PREMIUM


@pytest.mark.parametrize("answer", ["Nueve mil, como mucho diez", "Nueve mil, diez mil"])
def test_the_budget_is_the_top_of_what_is_said(answer):
    assert job_after(*YES, "media", "no", "ya", answer).presupuesto_target == 1_000_000


def test_the_agent_waits_for_someone_who_is_called_away():
    before, after = talk(*YES), talk(*YES, "Espera un momento, que llaman")
    assert after.saying.startswith(replies.WAITING)
    assert (after.question, after.tries) == (before.question, before.tries)


@pytest.mark.parametrize("answer", ["No hace falta que grabe, solo ver quién es", "La mancha no se borra con nada"])
def test_words_that_may_be_of_the_job_never_end_the_call(answer):
    assert talk(*TO_TASTES, answer).estado is Estado.ACTIVE


@pytest.mark.parametrize("answer", ["Que corten ya y se olviden de mi número", "¿Y luego qué pasa? Lo digo por mi voz"])
def test_unknown_words_about_our_data_are_asked_about(answer):
    assert talk(*TO_TASTES, answer).question is Topic.CONSENT


def test_a_price_for_each_is_no_count():
    form = partial(TipoReforma.INTEGRAL, "persiana", m2=None)
    prefs = job_after(*YES, "media", "ya", "¿Trescientos cada una? En total novecientos", form=form)
    assert (works(prefs), prefs.presupuesto_target) == ({"persiana": None}, 90_000)


def test_a_yes_that_says_where_does_not_renovate_the_home():
    prefs = job_after(CONSENTS, "Sí, la casa entera", form=partial(TipoReforma.INTEGRAL, "pintar", m2=Decimal(70)))
    assert (prefs.whole_rooms, works(prefs).keys()) == (set(), {"pintar"})


@pytest.mark.parametrize(
    "answer", ["Quita el de tres metros", "Solo hacemos el de seis", "Hay que cancelar el de tres. Solo el grande"]
)
def test_two_bathrooms_are_told_apart_by_their_sizes(answer):
    form = RawCallData(BANO, Decimal(6), otras_estancias=(Estancia(BANO, Decimal(3)),))
    assert list(renovated(job_after(*TO_TASTES, "blancos", answer, form=form)).values()) == [6]


@pytest.mark.parametrize(
    "answer", ["El piso no es ni mío. Bórralo todo", "la cocina blanca y mira no corta la grabación", "Pues párala"]
)
def test_a_withdrawal_inside_a_story_is_never_passed_over(answer):
    dialogue = talk(*TO_TASTES, answer)
    assert dialogue.estado is Estado.REVOKED or dialogue.question is Topic.CONSENT


MISTAKEN = (CONSENTS, "No, la cocina está bien, lo que quiero es pintar todo el piso, que tiene 70 metros", "sí", "ya")


def test_the_room_of_a_mistaken_form_is_part_of_the_home():
    prefs = job_after(*MISTAKEN, "4000", "sí", "Y también lacar las puertas")
    assert (prefs.home_m2, {room.in_home for room in prefs.rooms}) == (70, {True})
    assert next(each.rooms for each in prefs.actuaciones if each.key == "lacar_puertas") != ("cocina",)


def test_a_home_that_a_later_job_brings_holds_the_room_that_there_was():
    prefs = job_after(*TO_TASTES, "Blanca. Y además pintar todo el piso")
    assert prefs.whole_rooms == {"cocina"}
    assert all(room.in_home for room in prefs.rooms)


def test_a_count_is_no_budget_while_the_budget_is_read_back():
    prefs = job_after(*MISTAKEN, "4000", "Y ya puestos lacar las puertas, que son seis")
    assert (prefs.presupuesto_target, works(prefs)["lacar_puertas"]) == (400_000, 6)


def test_one_job_of_several_moves_to_other_rooms():
    answers = (*MISTAKEN, "no", "Y también lacar las puertas de la cocina", "no lo sé")
    prefs = job_after(*answers, "Las puertas no son de la cocina, son de toda la casa")
    assert works(prefs).keys() == {"pintar", "lacar_puertas"}
    assert all(len(each.rooms) > 1 for each in prefs.actuaciones)


@pytest.mark.parametrize("before", [(CONSENTS,), (*TO_DETAILS, "de PVC")])
def test_the_one_of_a_room_is_counted(before):
    form = partial(TipoReforma.INTEGRAL, "ventanas", m2=None)
    assert works(job_after(*before, "Sí, las ventanas, dos en los cuartos y la del salón", form=form)) == {
        "ventanas": 3
    }


def test_neither_the_cheapest_nor_luxury_is_the_middle():
    assert talk(*YES, "Ni lo más barato ni de lujo, que mi cuñada puso lo barato").answers()["calidad"] == "media"


@pytest.mark.parametrize("answer", ["Sí, y llamadme mejor a partir de las seis", "Doce no, dejémoslo en diez mil"])
def test_a_figure_of_something_else_counts_no_job(answer):
    assert works(job_after(*TO_TASTES, "con una isla", "no", answer)) == {"isla_cocina": 1}


def test_the_thickness_of_a_wall_is_not_the_size_of_the_room():
    assert renovated(job_after(*YES, "media", "No, que son muros de medio metro")) == {"cocina": 12}


def test_an_only_in_a_reason_narrows_nothing():
    prefs = job_after(CONSENTS, "Sí, y quitar el bidé, que solo estorba", form=partial(BANO, "inodoro"))
    assert works(prefs).keys() == {"inodoro", "retirar_sanitario"}


def test_the_only_job_gives_way_to_the_one_that_was_meant():
    prefs = job_after(CONSENTS, "Es que no es eléctrico, es un calentador de gas", form=partial(COCINA, "termo"))
    assert works(prefs).keys() == {"calentador"}


@pytest.mark.parametrize("answer", ["Nada, está bien", "Está bien distribuida"])
def test_a_layout_that_is_fine_loses_no_wall(answer):
    assert not works(job_after(*YES, "media", answer))


def test_a_job_on_top_narrows_nothing():
    prefs = job_after(*TO_TASTES, "blanca", "no", "no", "Y de paso pintar el pasillo, solo pintarlo")
    assert (prefs.whole_rooms, works(prefs).keys()) == ({"cocina"}, {"pintar"})


@pytest.mark.parametrize(
    "answer",
    ["Sí, es que tengo que parar la grabación cuando pasa el tren", "Y si quiero que borréis esto, ¿se puede?"],
)
def test_a_withdrawal_that_is_told_or_supposed_is_asked_about(answer):
    dialogue = talk(CONSENTS, answer)
    assert (dialogue.estado, dialogue.question) == (Estado.ACTIVE, Topic.CONSENT)


@pytest.mark.parametrize("answer", ["Quita lo que grabasteis", "borra lo q llevamos hablado y ya"])
def test_what_was_said_so_far_is_erased_in_any_tense(answer):
    assert talk(*YES, "media", "no", answer).estado is Estado.REVOKED
