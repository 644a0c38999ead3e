"""How values sound in the agent's mouth."""

from decimal import Decimal

from plano.budget.money import figure, in_euros
from plano.budget.vocabulary import Calidad, TipoReforma, Urgencia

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


def say_room(tipo: TipoReforma, m2: Decimal | None) -> str:
    return ROOMS[tipo] if m2 is None else f"{ROOMS[tipo]}, de {say_area(m2)}"


def say_calidad(calidad: Calidad) -> str:
    return f"calidad {calidad.label.lower()}"


def say_estructural(estructural: bool) -> str:
    return "con obra estructural" if estructural else "sin obra estructural"


def say_urgencia(urgencia: Urgencia) -> str:
    return urgencia.label.lower()


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
