"""A firm's script: five blocks of lines, of which the first is the law's and not the firm's."""

from dataclasses import dataclass
from enum import StrEnum

from plano.budget.vocabulary import Extension
from voice.preferences.shapes import RawCallData
from voice.script.wording import say_declared

PREAMBLE = (
    "Hola, soy el asistente de inteligencia artificial de {empresa}. Esta conversación se graba y se transcribe para "
    "preparar tu presupuesto, y puedes pararla cuando quieras. Si te parece bien, di «sí, acepto»."
)
DEFAULT_GREETING = "Gracias. Serán solo unos minutos."
DEFAULT_TASTE_QUESTION = (
    "Cuéntame cómo te lo imaginas: estilo, colores, materiales… y si hay algún capricho que no quieras que falte."
)
PARTIAL_TASTE_QUESTION = "Cuéntame cómo lo quieres: materiales, colores, medidas… y si hace falta algo más."
MATERIALS_QUESTION = "¿Has pensado en algún material, por ejemplo para el suelo?"
STAR_QUESTION = "¿Y hay algún elemento estrella, algo que no pueda faltar?"
IS_IT_RIGHT = "¿Es correcto?"
READING_BACK = "Te leo lo que tengo."
DEFAULT_FAREWELL = "Eso es todo. Revisaremos tu presupuesto y te avisaremos en cuanto esté. Gracias por tu tiempo."
CALL_SECONDS = 8 * 60  # RF-C-16


class Topic(StrEnum):
    CONSENT = "consentimiento"
    GREETING = "saludo"
    CONFIRMATION = "confirmacion"
    AMENDMENT = "tipoReforma"
    """What is wrong in the first question."""
    WORKS = "trabajos"
    M2 = "m2Suelo"
    CALIDAD = "calidad"
    ESTRUCTURAL = "estructural"
    URGENCIA = "urgencia"
    TARGET = "presupuestoTarget"
    TASTE = "tasteText"
    QUANTITY = "cantidad"
    BATHROOMS = "banos"
    MATERIALS = "materiales"
    STAR = "elementoEstrella"
    SUMMARY = "resumen"
    CORRECTION = "correccion"
    """What is wrong in the job as it was read back."""
    FAREWELL = "despedida"


OPEN = frozenset({Topic.WORKS, Topic.TASTE, Topic.MATERIALS, Topic.STAR})
"""The questions that ask for a description."""
AMENDING = frozenset({Topic.CONFIRMATION, Topic.AMENDMENT, Topic.SUMMARY, Topic.CORRECTION})
"""The questions that put the job to the customer, to be put right."""


@dataclass(frozen=True, slots=True)
class ScriptConfig:
    """What a firm may change. A blank text means the default wording."""

    empresa: str
    greeting: str = ""
    taste_question: str = ""
    farewell: str = ""
    asks_target: bool = True
    follow_ups: int = 2


@dataclass(frozen=True, slots=True)
class Line:
    topic: Topic
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Block:
    title: str
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Script:
    blocks: tuple[Block, ...]
    config: ScriptConfig

    @property
    def preamble(self) -> str:
        return self.blocks[0].lines[0].text

    @property
    def lines(self) -> dict[Topic, str]:
        """The script's lines by topic, in the order that they are said."""
        return {line.topic: line.text for block in self.blocks for line in block.lines}


_SLOTS = (
    Line(Topic.CALIDAD, "¿Qué calidad buscas en los acabados: básica, media o premium?"),
    Line(Topic.ESTRUCTURAL, "¿Hay que tirar algún tabique, o cambiar de sitio la cocina o el baño?"),
    Line(Topic.URGENCIA, "¿Cuándo te gustaría empezar: cuanto antes, en unos meses o sin prisa?"),
)
_TARGET = Line(Topic.TARGET, "¿Tienes un presupuesto en mente? Si no, no pasa nada.")
_FOLLOW_UPS = (Line(Topic.MATERIALS, MATERIALS_QUESTION), Line(Topic.STAR, STAR_QUESTION))
_AREA = Line(Topic.M2, "¿Cuántos metros cuadrados tiene, más o menos?")


def taste_question(config: ScriptConfig, *, whole: bool) -> str:
    return config.taste_question.strip() or (DEFAULT_TASTE_QUESTION if whole else PARTIAL_TASTE_QUESTION)


def build_script(config: ScriptConfig, raw: RawCallData) -> Script:
    """The script for the form's answers alone. A live call words its questions by the job, and skips what it can."""
    whole = raw.extension is Extension.COMPLETA or not (raw.extension or raw.trabajos)
    wish = "Quieres reformar" if whole else "Quieres solo algunos trabajos en"
    confirmation = (
        Line(Topic.GREETING, config.greeting.strip() or DEFAULT_GREETING),
        Line(Topic.CONFIRMATION, f"{wish} {say_declared(raw)}. {IS_IT_RIGHT}"),
        _AREA,
    )
    taste = Line(Topic.TASTE, taste_question(config, whole=whole))
    closing = (
        Line(Topic.SUMMARY, f"{READING_BACK} (Las estancias, los trabajos y cada respuesta.) {IS_IT_RIGHT}"),
        Line(Topic.FAREWELL, config.farewell.strip() or DEFAULT_FAREWELL),
    )
    blocks = (
        # RF-C-12 and RNF-LEG-05: no setting reaches this block.
        Block("Preámbulo legal", (Line(Topic.CONSENT, PREAMBLE.format(empresa=config.empresa)),)),
        Block("Confirmación", confirmation),
        Block("Preguntas fijas", (*_SLOTS, _TARGET) if config.asks_target else _SLOTS),
        Block("Gustos", (taste, *_FOLLOW_UPS[: max(config.follow_ups, 0)])),
        Block("Cierre", closing),
    )
    return Script(blocks, config)
