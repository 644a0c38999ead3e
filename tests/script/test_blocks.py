from decimal import Decimal

from plano.budget.vocabulary import Calidad, TipoReforma, Urgencia
from voice.preferences.shapes import RawCallData
from voice.script.blocks import DEFAULT_TASTE_QUESTION, ScriptConfig, Topic, build_script
from voice.script.transcript import Turn, rebuild_transcript

KITCHEN = RawCallData(TipoReforma.COCINA, Decimal("12.50"))
PREAMBLE = (
    "Hola, soy el asistente de inteligencia artificial de Obras {Sol}. Esta conversación se graba y se transcribe "
    "para preparar tu presupuesto, y puedes pararla cuando quieras. Si te parece bien, di «sí, acepto»."
)


def test_the_script_has_five_blocks_and_confirms_the_form():
    script = build_script(ScriptConfig("Obras {Sol}"), KITCHEN)
    titles = ["Preámbulo legal", "Confirmación", "Preguntas fijas", "Gustos", "Cierre"]
    assert [block.title for block in script.blocks] == titles
    assert script.lines[Topic.CONFIRMATION] == "Quieres reformar la cocina, de 12,5 metros cuadrados. ¿Es correcto?"
    assert script.lines[Topic.TASTE] == DEFAULT_TASTE_QUESTION


def test_a_firm_changes_everything_but_the_preamble():
    config = ScriptConfig("Obras {Sol}", "Buenas.", "¿Qué te gusta?", "Adiós.", asks_target=False, follow_ups=0)
    lines = build_script(config, KITCHEN).lines
    assert next(iter(lines.values())) == PREAMBLE
    assert [lines[Topic.GREETING], lines[Topic.TASTE], lines[Topic.FAREWELL]] == ["Buenas.", "¿Qué te gusta?", "Adiós."]
    assert not {Topic.TARGET, Topic.MATERIALS, Topic.STAR} & lines.keys()


def test_a_rebuilt_transcript_holds_the_forms_answers_and_no_consent():
    raw = RawCallData(TipoReforma.BANO, Decimal(100), Calidad.BASICA, False, Urgencia.ALTA, 1_200_000, "con  MAMPARA")
    turns = rebuild_transcript(build_script(ScriptConfig("Obras {Sol}"), raw), raw)
    assert turns[0] == Turn("agente", PREAMBLE)
    assert turns[1].speaker == "agente"
    assert [turn.text for turn in turns if turn.speaker == "cliente"] == [
        "El baño, de 100 metros cuadrados.",
        "Calidad básica.",
        "Sin obra estructural.",
        "Cuanto antes.",
        "12.000 euros.",
        "con  MAMPARA",
    ]


def test_a_question_that_the_form_left_blank_is_not_in_the_rebuilt_transcript():
    turns = rebuild_transcript(build_script(ScriptConfig("Obras"), KITCHEN), KITCHEN)
    assert [turn.speaker for turn in turns] == ["agente", "agente", "cliente", "agente"]
