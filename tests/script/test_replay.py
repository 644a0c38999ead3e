from itertools import cycle

import pytest

from tests.script.talk import NOW, agent_for, talk
from voice.script import replies
from voice.script.blocks import Topic
from voice.script.replay import replay
from voice.script.state import Estado
from voice.script.transcript import Turn

AGENT = agent_for()
LINES = AGENT.script.lines
PREAMBLE = AGENT.script.preamble


def read(*texts, finished=True):
    return replay(AGENT, map(Turn, cycle(["agente", "cliente"]), texts), NOW, finished=finished)


def test_our_own_transcript_reads_back_as_the_same_call():
    ours = talk("sí, acepto", "no, son 15", "sí", "media", "no", "para ya", "dos mil", "no", "12.000", "sí", "con isla")
    theirs = replay(AGENT, ours.transcript, NOW, finished=False)
    assert (theirs.answers(), theirs.transcript, theirs.decision) == (ours.answers(), ours.transcript, ours.decision)
    assert theirs.estado is Estado.PARTIAL


def test_an_answer_goes_to_the_question_that_was_asked_in_whatever_order():
    dialogue = read(PREAMBLE, "Vale.", f"Genial. {LINES[Topic.URGENCIA]}", "Media.", "¿Hace buen día?", "Sí.")
    assert (dialogue.estado, dialogue.answers()) == (Estado.COMPLETED, {"urgencia": "media"})


@pytest.mark.parametrize(
    "texts",
    [
        ("Hola, soy el asistente de inteligencia", "Sí.", LINES[Topic.CALIDAD], "Media."),
        (PREAMBLE, "¿Quién es?", LINES[Topic.CONFIRMATION], "Sí.", LINES[Topic.CALIDAD], "Media."),
        (replies.ASK_CONSENT, "Sí, acepto."),
        (PREAMBLE, "No acepto.", PREAMBLE, "Sí, acepto."),
        (PREAMBLE, "Sí, acepto.", LINES[Topic.CALIDAD], "Media.", LINES[Topic.FAREWELL], "Borra mis datos."),
        (PREAMBLE, "Sí, acepto.", LINES[Topic.CALIDAD], "¿Esto se graba?", LINES[Topic.ESTRUCTURAL], "Sí."),
        (PREAMBLE,),
    ],
)
def test_nothing_is_kept_of_a_call_that_went_on_without_consent(texts):
    dialogue = read(*texts)
    assert (dialogue.estado, dialogue.answers(), dialogue.transcript) == (Estado.REVOKED, {}, ())


def test_an_answer_that_arrives_in_pieces_is_judged_whole():
    turns = [Turn("agente", PREAMBLE), Turn("cliente", "Sí,"), Turn("cliente", "pero sin grabar.")]
    assert replay(AGENT, turns, NOW, finished=True).estado is Estado.REVOKED


def test_what_was_said_before_the_yes_is_left_out():
    dialogue = read(PREAMBLE, "Soy Ana, ¿quién llama?", replies.ASK_CONSENT, "Sí, acepto.", LINES[Topic.CALIDAD])
    assert [turn.text for turn in dialogue.transcript] == [PREAMBLE, "Sí, acepto.", LINES[Topic.CALIDAD]]


def test_a_preamble_that_was_cut_and_taken_up_again_counts():
    first, rest = PREAMBLE[:70], PREAMBLE[70:]
    for texts in [
        (first, "¿Sí?", rest, "Sí, claro, cuéntame."),
        (first, "Dígame.", replies.ASK_CONSENT, "Sí, acepto."),
    ]:
        assert read(*texts, LINES[Topic.CALIDAD], "Media.").answers() == {"calidad": "media"}


def test_a_yes_that_cuts_the_preamble_counts_once_the_recording_is_told_and_keeps_what_was_said():
    heard = PREAMBLE[: PREAMBLE.index(" para preparar")]
    dialogue = read(heard, "Sí, acepto.", LINES[Topic.CALIDAD], "Media.")
    assert (dialogue.preamble, dialogue.answers()) == (heard, {"calidad": "media"})
    assert read(heard, "Sí.", LINES[Topic.CALIDAD], "Media.").estado is Estado.REVOKED


def test_a_recipes_question_and_the_read_back_are_known_in_another_agents_mouth():
    texts = (LINES[Topic.TASTE], "Y cambiar las ventanas.", "Muy bien. ¿Cuántas ventanas son?", "Tres.")
    closing = ("Te leo lo que tengo. Tu cocina y tres ventanas. ¿Es correcto?", "No, son dos.")
    assert AGENT.job(read(PREAMBLE, "Sí, acepto.", *texts)).prefs.job("ventanas").quantity == 3
    assert AGENT.job(read(PREAMBLE, "Sí, acepto.", *texts, *closing)).prefs.job("ventanas").quantity == 2
