import json
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plano.budget.limits import MAX_TEXT
from plano.budget.vocabulary import Calidad, TipoReforma, Urgencia
from tests.call.spoken import ANSWERS
from tests.script.talk import KITCHEN, NOW, agent_for, talk
from voice.preferences.shapes import RawCallData
from voice.script import replies
from voice.script.blocks import Topic
from voice.script.dialogue import MAX_TURNS, hang_up
from voice.script.state import Dialogue, Estado

UNMEASURED = RawCallData(TipoReforma.COCINA)
OPENING = ("sí, acepto", "sí")
SLOTS = (*OPENING, "algo intermedio", "no", "para ya", "no sé, unos diez mil", "sí")
BEFORE = {
    "m2Suelo": OPENING,
    "calidad": OPENING,
    "estructural": SLOTS[:3],
    "urgencia": SLOTS[:4],
    "presupuestoTarget": SLOTS[:5],
}
TYPED = {
    "m2Suelo": {"12,5": 12.5, "doce": 12, "3x4": 12, "entre 10 y 12 metros": 11, "no son doce, son quince": 15},
    "calidad": {
        "premium no, media": "media",
        "media, bueno no, premium": "premium",
        "normalita": "media",
        "BASICA": "basica",
        "premiun": "premium",
        "la del medio": "media",
        "no quiero nada premium, algo básico": "basica",
    },
    "estructural": {"si": True, "claro que no": False, "un muro de carga": True, "no vamos a tirar nada": False},
    "urgencia": {"media": "media", "en dos semanas": "alta", "en mayo": "media", "en diciembre": "baja", "ya": "alta"},
    "presupuestoTarget": {"12.000 €": 12000, "unos quince": 15000, "de 10 a 12 mil": 12000, "8k": 8000, "sí, 900": 900},
}
FREE_ANSWERS = [(slot, *case) for slot in BEFORE for case in (ANSWERS[slot] | TYPED[slot]).items()]


def test_a_whole_call_fills_every_slot_and_keeps_what_was_said():
    taste = "Estilo nórdico, con isla y encimera de mármol"
    dialogue = talk(*SLOTS, taste, "sí", farewell="¡Hasta pronto!")
    assert dialogue.estado is Estado.COMPLETED
    assert replace(dialogue.raw(KITCHEN), llamada=None) == replace(
        KITCHEN,
        calidad=Calidad.MEDIA,
        estructural=False,
        urgencia=Urgencia.ALTA,
        presupuesto_target=10_000_00,
        taste_text=taste,
    )
    assert [turn.text for turn in dialogue.transcript[1::2]] == [*SLOTS, taste, "sí"]
    assert dialogue.transcript[-1].text.endswith("¡Hasta pronto!")


@pytest.mark.parametrize(("slot", "answer", "value"), FREE_ANSWERS)
def test_a_free_answer_fills_its_slot_and_no_other(slot, answer, value):
    form = UNMEASURED if slot == "m2Suelo" else KITCHEN
    before, after = talk(*BEFORE[slot], form=form).answers(), talk(*BEFORE[slot], answer, form=form).answers()
    after.pop("tasteText", None)
    assert after == before | {slot: value * 100 if slot == "presupuestoTarget" else value}


@pytest.mark.parametrize("answer", ["¿qué es premium?", "básica o media", "premium no", "azul", "sí", "no tan barato"])
def test_an_answer_that_chooses_nothing_is_asked_again(answer):
    dialogue = talk(*OPENING, answer)
    assert (dialogue.question, "calidad" in dialogue.answers()) == (Topic.CALIDAD, False)


@pytest.mark.parametrize("answer", ["sí, no, bueno, no sé", "no, no, sí", "¿por qué?"])
def test_a_yes_that_is_also_a_no_answers_nothing(answer):
    assert talk(*OPENING, "media", answer).answers() == {"calidad": "media"}


def test_a_correction_to_one_material_leaves_the_calidad_alone():
    assert talk(*SLOTS, "mejor un azulejo básico").raw(KITCHEN).calidad == "media"


def test_a_question_mark_that_speech_added_does_not_hide_the_answer():
    dialogue = talk(*SLOTS[:4], "¿Cuánto antes, por favor?", "¿Como mucho 8000?")
    assert {"urgencia": "alta", "presupuestoTarget": 8_000_00}.items() <= dialogue.answers().items()


def test_second_thoughts_are_followed_and_another_rooms_area_is_not_taken():
    assert talk(*OPENING, "premium", "perdona, mejor media").answers() == {"calidad": "media"}
    assert talk(*OPENING, "media", "no, bueno sí, uno pequeño").answers()["estructural"] is True
    assert talk("sí, acepto", "sí, y también el baño, de cuatro metros").raw(KITCHEN).m2_suelo == 12


def test_one_answer_fills_several_slots_and_they_are_not_asked():
    dialogue = talk(*OPENING, "premium, sin prisa, hay que tirar un tabique y tengo veinte mil euros", "sí")
    assert dialogue.question is Topic.TASTE
    raw = dialogue.raw(KITCHEN)
    assert (raw.calidad, raw.urgencia, raw.estructural, raw.presupuesto_target) == ("premium", "baja", True, 20_000_00)


def test_what_the_form_answered_is_not_asked_but_can_be_corrected():
    form = replace(KITCHEN, calidad=Calidad.BASICA, estructural=False, urgencia=Urgencia.BAJA)
    assert talk(*OPENING, form=form).question is Topic.TARGET
    assert talk(*OPENING, "perdona, mejor premium", form=form).answers() == {"calidad": "premium"}


def test_a_correction_is_no_answer_to_the_question_that_it_interrupts():
    dialogue = talk(*OPENING, "media", "no, perdona, calidad premium")
    assert dialogue.answers() == {"calidad": "premium"}
    assert dialogue.saying.startswith("Apunto: calidad premium. ¿Hay que tirar")


@pytest.mark.parametrize("answer", ["sí, un tabique de tres metros", "sí, para abrirla al salón"])
def test_a_passing_remark_changes_neither_the_room_nor_its_area(answer):
    raw = talk(*OPENING, "media", answer).raw(KITCHEN)
    assert (raw.tipo_reforma, raw.m2_suelo, raw.estructural) == ("cocina", 12, True)


@pytest.mark.parametrize(
    ("answers", "room"),
    [
        (["no, son quince metros", "sí"], ("cocina", 15)),
        (["no son 15", "sí"], ("cocina", 15)),
        (["sí, pero son catorce", "sí"], ("cocina", 14)),
        (["no, es el baño, de cinco metros", "sí"], ("bano", 5)),
        (["no, la cocina no, el baño", "seis", "sí"], ("bano", 6)),
        (["no", "el salón", "veinte", "sí"], ("salon", 20)),
        (["no", "la cocina", "no sé"], ("cocina", None)),
        (["sí, la cocina, que da al salón"], ("cocina", 12)),
        (["la cocina, doce metros"], ("cocina", 12)),
    ],
)
def test_the_room_and_its_area_can_be_put_right(answers, room):
    dialogue = talk("sí, acepto", *answers)
    raw = dialogue.raw(KITCHEN)
    assert ((raw.tipo_reforma, raw.m2_suelo), dialogue.question) == (room, Topic.CALIDAD)


def test_a_number_is_read_back_until_it_is_right():
    asked = (*SLOTS[:5], "dos mil")
    assert talk(*asked).saying == "He entendido 2.000 euros. ¿Es correcto?"
    assert talk(*asked, "no, doce mil").saying == "He entendido 12.000 euros. ¿Es correcto?"
    assert talk(*asked, "doce mil, no dos mil").saying == "He entendido 12.000 euros. ¿Es correcto?"
    denied = talk(*asked, "no")
    assert (denied.question, denied.raw(KITCHEN).presupuesto_target) == (Topic.TARGET, None)
    assert talk(*asked, "no", "doce mil", "eso es").slots[Topic.TARGET] == 12_000_00


@pytest.mark.parametrize("answer", ["¿cómo?", "¿qué?", "perdona, ¿puedes repetir?", "no te he entendido", "¿eh?"])
def test_asking_to_repeat_costs_nothing(answer):
    dialogue = talk(*OPENING, "media", *[answer] * 5)
    assert dialogue.saying == agent_for().script.lines[Topic.ESTRUCTURAL]
    assert dialogue.answers() == {"calidad": "media"}


def test_silence_and_our_own_echo_are_not_heard():
    question = agent_for().script.lines[Topic.ESTRUCTURAL]
    asked = talk(*OPENING, "media")
    for unheard in ("", " … ", asked.saying, question):
        dialogue = agent_for().answer(asked, unheard, NOW)
        assert (dialogue.saying, dialogue.answers()) == (f"No te he oído. {question}", {"calidad": "media"})


@pytest.mark.parametrize(
    ("taste", "follow_ups", "asked"),
    [
        ("algo luminoso", 2, [Topic.MATERIALS, Topic.STAR]),
        ("algo luminoso", 1, [Topic.MATERIALS]),
        ("con isla", 2, [Topic.MATERIALS]),
        ("suelo de microcemento", 2, [Topic.STAR]),
        ("con isla y suelo de microcemento", 2, []),
        ("solo quiero pintar", 2, []),
    ],
)
def test_follow_ups_ask_only_for_what_is_still_unknown(taste, follow_ups, asked):
    replies_so_far = [(*SLOTS, taste, *["no, nada más"] * count) for count in range(len(asked) + 1)]
    *steps, last = [talk(*answers, follow_ups=follow_ups) for answers in replies_so_far]
    assert [step.question for step in steps] == asked
    assert (last.question, last.raw(KITCHEN).taste_text) == (Topic.SUMMARY, taste)


def test_a_missing_required_field_gets_one_directed_question_at_the_close():
    answers = (*OPENING, "no sé", "no", "no sé", "no", "con isla y suelo laminado")
    assert talk(*answers).saying.endswith(replies.DIRECTED[Topic.CALIDAD])
    assert talk(*answers, "vale, la media").saying.endswith(replies.DIRECTED[Topic.URGENCIA])
    closed = talk(*answers, "vale, la media", "ni idea", "sí")
    assert (closed.estado, closed.raw(KITCHEN).calidad, closed.raw(KITCHEN).urgencia) == ("completed", "media", None)


def test_the_cap_and_hanging_up_keep_what_was_gathered():
    agent, midway = agent_for(), talk(*OPENING)
    assert agent.answer(midway, "premium", NOW + timedelta(seconds=479)).estado is Estado.ACTIVE
    ends = [
        agent.answer(midway, "premium", NOW + timedelta(seconds=480)),
        hang_up(talk(*OPENING, "premium")),
        talk(*OPENING, "premium, y tengo que colgar"),
        talk(*OPENING, "premium", "adiós", "sí"),
    ]
    for dialogue in ends:
        assert (dialogue.estado, dialogue.answers()) == (Estado.PARTIAL, {"calidad": "premium"})
        assert "Prepararemos tu presupuesto" in dialogue.transcript[-1].text


def test_words_that_would_pass_the_limit_of_the_text_are_refused_aloud():
    form = replace(KITCHEN, taste_text="a" * (MAX_TEXT - 5))
    dialogue = talk(*SLOTS, "con una isla", form=form)
    assert dialogue.saying.startswith(replies.NO_MORE_ROOM)
    assert dialogue.raw(form).taste_text == form.taste_text


@given(st.lists(st.sampled_from([text for texts in ANSWERS.values() for text in texts]) | st.text(), max_size=25))
def test_any_call_survives_being_stored_after_every_turn(answers):
    agent = agent_for(UNMEASURED)
    dialogue = agent.start(NOW)
    for answer in ["sí, acepto", *answers]:
        dialogue = agent.answer(dialogue, answer, NOW)
        assert Dialogue.from_wire(json.loads(json.dumps(dialogue.to_wire()))) == dialogue
    m2 = dialogue.raw(UNMEASURED).m2_suelo
    assert m2 is None or isinstance(m2, Decimal)


@pytest.mark.parametrize("answer", ["", "¿cómo?", "patata", "no", "sí", "con isla"])
def test_a_call_ends_even_if_the_answer_never_changes(answer):
    assert talk("sí, acepto", *[answer] * MAX_TURNS).estado is not Estado.ACTIVE


def test_every_button_answers_its_question():
    for stop in range(len(SLOTS) + 1):
        dialogue = talk(*SLOTS[:stop])
        for button in replies.buttons(dialogue):
            after = agent_for().answer(dialogue, button, NOW)
            assert (after.question, after.reading_back, after.estado) != (
                dialogue.question,
                dialogue.reading_back,
                dialogue.estado,
            )
    for tipo, button in zip(TipoReforma, replies.buttons(talk("sí, acepto", "no"))[2:], strict=True):
        assert talk("sí, acepto", "no", button).raw(KITCHEN).tipo_reforma is tipo
