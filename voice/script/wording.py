"""How values sound in the agent's mouth."""

from collections.abc import Sequence
from decimal import Decimal

from plano.budget.money import figure, in_euros
from plano.budget.prose import listed
from plano.budget.vocabulary import Calidad, TipoReforma, Urgencia
from voice.preferences.shapes import RawCallData

ROOMS = {
    TipoReforma.COCINA: "la cocina",
    TipoReforma.BANO: "el baño",
    TipoReforma.SALON: "el salón",
    TipoReforma.DORMITORIO: "el dormitorio",
    TipoReforma.INTEGRAL: "la vivienda completa",
    TipoReforma.PASILLO: "el pasillo",
    TipoReforma.TERRAZA: "la terraza",
    TipoReforma.TEJADO: "el tejado",
    TipoReforma.FACHADA: "la fachada",
    TipoReforma.OTRO: "otra estancia",
}


def say_area(m2: Decimal) -> str:
    return "1 metro cuadrado" if m2 == 1 else f"{figure(m2)} metros cuadrados"


def say_money(cents: int) -> str:
    return f"{figure(in_euros(cents))} euros"


def say_places(places: Sequence[tuple[str, Decimal | None]]) -> str:
    """ "La cocina, de 12 metros cuadrados, y el baño"."""
    said = [f"{name}, de {say_area(m2)}," if m2 else name for name, m2 in places]
    return listed(said).replace(",,", ",").removesuffix(",")


def say_declared(raw: RawCallData) -> str:
    others = [(ROOMS[room.tipo], room.m2) for room in raw.otras_estancias]
    return say_places([(ROOMS[raw.tipo_reforma], raw.m2_suelo), *others])


def say_calidad(calidad: Calidad) -> str:
    return f"calidad {calidad.label.lower()}"


def say_estructural(estructural: bool) -> str:
    return "con obra estructural" if estructural else "sin obra estructural"


def say_urgencia(urgencia: Urgencia) -> str:
    return urgencia.label.lower()


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
