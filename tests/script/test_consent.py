from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.script.talk import KITCHEN, NOW, agent_for, talk
from voice.script import replies
from voice.script.blocks import Topic
from voice.script.cues import phrases_of
from voice.script.dialogue import hang_up
from voice.script.state import Decision, Estado

YES = """sí, acepto | Si acepto | SÍ | ¡Sí, claro! | vale | de acuerdo | no me importa, adelante | sí sí, sin problema |
    pues sí, acepto, gracias | por mí no hay problema | «sí, acepto» | Sí, me parece bien. | ok, puedes grabar |
    no me importa que me grabes | venga, vale | claro que sí | sí, no pasa nada | sí, acepto la grabación |
    por mí no hay inconveniente | eh... pues sí, acepto | Sí, claro, cuéntame | sí, acepto, dime"""
NO = """no | no acepto | No, gracias. | no me parece bien | prefiero que no | ni hablar | sí, pero sin grabar |
    no quiero que me graben | claro que no | no estoy de acuerdo | no lo acepto | no te doy mi consentimiento |
    ahora no puedo | no me interesa | adiós | vale, pero no me grabes | no doy permiso | para nada | no, no está bien |
    Sí, bueno, no, mejor no | vale, espera, no | no me llaméis más"""
NEITHER = """¿sí? | ¿Sí, acepto? | ¿estás de acuerdo? | si te parece bien, di «sí, acepto» | di sí acepto | bien |
    si te parece bien | sí, dígame | hola | ¿y si no acepto? | no sé | no sé si acepto | sí... | sí pero | no, vale |
    sí, no | si no hay más remedio | ¿para qué lo grabáis? | ajá | mmm | gracias | sí, excepto | casi acepto | sí 👎 |
    sí, luego te llamo | acepto si me hacéis descuento | creo que sí | vale, lo consulto con mi marido | me da igual |
    quiero una isla | claro, claro, y yo soy el papa | sí, soy yo | sí, un momento | mi mujer dice que sí |
    Subtítulos realizados por la comunidad | sí… | ... | no entiendo | acepto mañana | vale mucho"""
WITHDRAWALS = """deja de grabar | no quiero que me grabes | retiro mi consentimiento | borra mis datos | ya no acepto |
    no acepto | oye, mejor apaga la grabación | media, pero no me grabéis más | quiero parar | bórralo todo |
    para la grabación | eliminad mis datos, por favor | no me hace gracia que me estéis grabando |
    no quiero seguir con esto | prefiero no ser grabada | no guardes nada | no sigas |
    ya no quiero que me grabes | dadme de baja | quitadme de vuestra base de datos | apaga el micro | me echo atrás |
    ya no estoy de acuerdo | revoco la autorización | no os doy permiso | destruid la conversación | cancela todo |
    Ya no quiero, elimina esto | he cambiado de opinión, no quiero que se quede nada | no me volváis a llamar |
    quiero que eliminéis lo que he dicho | no quiero que se guarde esto | pues párala ya"""
DOUBTS = """¿esto se está grabando? | ¿puedes dejar de grabar? | para | basta | stop | me arrepiento | borra eso |
    lo de la grabación me incomoda | ¿qué hacéis con mis datos? | para ya | la grabación, mejor no |
    olvida lo que te he dicho | prefiero rellenar el formulario | he cambiado de opinión | ¿esto se queda guardado? |
    no sé yo si quiero seguir con esto | ¿y quién lo escucha luego? | igual me he precipitado con todo esto |
    sí, aunque no me hace mucha gracia lo de la grabación"""
HARMLESS = """no quiero isla | para ya lo quiero, es urgente | quita la bañera | no tengo permiso de obra |
    una toma de datos en el salón | vidrio grabado no | deja el suelo como está | no me importa que me grabes |
    hay que eliminar el gotelé | es para alquilar | sin campana |
    humedades graves no hay | no quiero hablar de dinero | lo que puse en el formulario |
    no quiero seguir con el gotelé |
    Dar el gas de baja | estoy de baja | audio integrado en el techo | sin el audio en el techo | Borra lo de la isla |
    he cambiado de opinión, mejor sin isla | no me llaméis por la mañana | la isla, bórrala | ya no quiero la mampara |
    no tengo la autorización de la comunidad | elimina todo el alicatado |
    se está cayendo el revoco | no tengo dónde guardar nada | quiero eliminarlo del todo |
    el vecino no deja de llamarme"""
MIDWAY = ("sí, acepto", "sí", "premium", "sí, un tabique")


def cases(text):
    return pytest.mark.parametrize("answer", [case.strip() for case in text.split("|")])


@cases(YES)
def test_a_clear_yes_is_recorded_with_its_words_and_time(answer):
    dialogue = talk(answer)
    assert dialogue.decision == Decision(True, answer, NOW)
    assert [turn.text for turn in dialogue.transcript[:2]] == [agent_for().script.preamble, answer]
    assert dialogue.question is Topic.CONFIRMATION


@cases(NO)
def test_a_no_closes_the_call_and_points_to_the_form(answer):
    dialogue = talk(answer, "sí, acepto")
    assert (dialogue.estado, dialogue.decision) == (Estado.REVOKED, Decision(False, answer, NOW))
    assert "formulario" in dialogue.saying


@cases(NEITHER + "|")
def test_anything_else_is_asked_again_and_nothing_of_it_is_kept(answer):
    dialogue = talk(answer)
    assert (dialogue.estado, dialogue.question, dialogue.decision) == (Estado.ACTIVE, Topic.CONSENT, None)
    assert (dialogue.transcript, dialogue.answers()) == ((), {})
    assert "«sí, acepto»" in dialogue.saying


@pytest.mark.parametrize("line", [agent_for().script.preamble, replies.ASK_CONSENT])
def test_no_echo_of_our_request_is_a_yes_unless_it_is_the_bare_phrase(line):
    words = line.split()
    echoes = {" ".join(words[first:stop]) for stop in range(len(words) + 1) for first in range(stop)}
    taken = {echo.strip("«».,").lower() for echo in echoes if talk(echo).consented}
    assert taken <= {"si", "sí", "acepto", "sí, acepto"}


@given(
    yeses=st.lists(st.sampled_from(phrases_of("cues")["yes"] + phrases_of("cues")["accept"]), min_size=1, max_size=3),
    stranger=st.sampled_from(["no", "pero", "nunca", "salvo", "luego", "mentira"])
    | st.from_regex(r"x[a-z]+", fullmatch=True),
    at=st.integers(0, 3),
)
def test_one_word_that_is_no_way_of_saying_yes_spoils_any_yes(yeses, stranger, at):
    assert talk(", ".join(yeses)).consented
    assert not talk(", ".join([*yeses[:at], stranger, *yeses[at:]])).consented


@cases(WITHDRAWALS)
def test_a_withdrawal_in_mid_call_erases_all_that_was_gathered(answer):
    assert talk(*MIDWAY).raw(KITCHEN) != KITCHEN
    dialogue = talk(*MIDWAY, answer)
    assert (dialogue.estado, dialogue.decision) == (Estado.REVOKED, Decision(False, answer, NOW))
    assert (dialogue.raw(KITCHEN), dialogue.transcript) == (KITCHEN, ())
    assert "tabique" not in str(dialogue.to_wire())


@cases(DOUBTS)
def test_a_doubt_about_the_recording_stops_the_call_until_another_yes(answer):
    doubting = talk("sí, acepto", "sí", "premium", answer)
    assert doubting.saying == replies.ASK_CONSENT
    assert hang_up(doubting).estado is Estado.REVOKED
    assert agent_for().answer(doubting, "vale", NOW).question is Topic.CONSENT
    resumed = agent_for().answer(doubting, "sí, acepto", NOW)
    assert (resumed.question, resumed.answers()) == (Topic.ESTRUCTURAL, {"calidad": "premium"})


@cases(HARMLESS)
def test_talk_of_the_job_is_no_withdrawal(answer):
    dialogue = talk(*MIDWAY, answer)
    assert dialogue.estado is Estado.ACTIVE
    assert dialogue.question is not Topic.CONSENT


def test_a_protest_in_words_that_we_do_not_know_answers_nothing_and_is_told_the_way_out():
    dialogue = talk("sí, acepto", "sí", "media", "no me fío de estas cosas")
    assert (dialogue.answers(), dialogue.saying.startswith(replies.WAY_OUT)) == ({"calidad": "media"}, True)
    assert agent_for().answer(dialogue, "para la grabación", NOW).estado is Estado.REVOKED


def test_hanging_up_or_running_out_of_time_before_a_yes_keeps_nothing():
    timed_out = agent_for().answer(talk("quiero una isla"), "eh", NOW + timedelta(minutes=8))
    for dialogue in (hang_up(talk("quiero una isla")), timed_out):
        assert (dialogue.estado, dialogue.decision, dialogue.transcript) == (Estado.REVOKED, None, ())


def test_on_a_second_call_the_agent_says_what_becomes_of_the_first():
    agent = agent_for()
    again = agent.start(NOW, follows=True)
    for kept in (agent.answer(again, "ahora no puedo", NOW), agent.answer(again, "no acepto", NOW), hang_up(again)):
        assert (kept.saying, kept.withdrawn) == (replies.DECLINED_AGAIN, False)
    consented = agent.answer(again, "sí, acepto", NOW)
    for erased in (agent.answer(again, "borra mis datos", NOW), agent.answer(consented, "no acepto", NOW)):
        assert (erased.saying, erased.withdrawn) == (replies.REVOKED, True)
