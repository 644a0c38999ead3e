"""The closed sets that budgets are described in. Their values are the wire format."""

from enum import StrEnum
from typing import Self


class Labelled(StrEnum):
    """A value together with the Spanish that people see for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]


class TipoReforma(Labelled):
    COCINA = "cocina", "Cocina"
    BANO = "bano", "Baño"
    SALON = "salon", "Salón"
    DORMITORIO = "dormitorio", "Dormitorio"
    INTEGRAL = "integral", "Vivienda completa"
    PASILLO = "pasillo", "Pasillo"
    TERRAZA = "terraza", "Terraza o patio"
    TEJADO = "tejado", "Tejado"
    FACHADA = "fachada", "Fachada"
    OTRO = "otro", "Otra estancia"


class Extension(Labelled):
    COMPLETA = "completa", "Reforma completa"
    PARCIAL = "parcial", "Solo algunos trabajos"


class Autor(Labelled):
    CLIENTE = "cliente", "El cliente"
    EMPRESA = "empresa", "La empresa"


class Parte(Labelled):
    """The part of a room that a job is limited to, in place of its recipe's own measure."""

    PAREDES = "paredes", "Solo las paredes"
    PARED = "pared", "Una pared"
    TECHO = "techo", "Solo el techo"


class Calidad(Labelled):
    BASICA = "basica", "Básica"
    MEDIA = "media", "Media"
    PREMIUM = "premium", "Premium"


class Urgencia(Labelled):
    ALTA = "alta", "Cuanto antes"
    MEDIA = "media", "En unos meses"
    BAJA = "baja", "Sin prisa"


class Categoria(Labelled):
    SUELO = "suelo", "Suelo"
    PARED = "pared", "Paredes"
    ENCIMERA = "encimera", "Encimera"
    MOBILIARIO = "mobiliario", "Mobiliario"
    GRIFERIA = "griferia", "Grifería"


class Unidad(Labelled):
    M2 = "m2", "m²"
    ML = "ml", "ml"
    M3 = "m3", "m³"
    UD = "ud", "ud"
    H = "h", "h"
    KG = "kg", "kg"
    PA = "pa", "p. a."

    @classmethod
    def _missing_(cls, value: object) -> "Unidad":
        """Price lists bring units of their own (saco, día), which stand as written."""
        unit = str.__new__(cls, value)
        unit._name_ = unit._value_ = unit.label = str(value)
        return unit


class Capitulo(Labelled):
    """The trades, in the order that a builder works in."""

    DEMOLICIONES = "demoliciones", "Demoliciones y trabajos previos"
    ALBANILERIA = "albanileria", "Albañilería"
    FONTANERIA = "fontaneria", "Fontanería"
    ELECTRICIDAD = "electricidad", "Electricidad e iluminación"
    CLIMATIZACION = "climatizacion", "Climatización"
    REVESTIMIENTOS = "revestimientos", "Suelos y revestimientos"
    CARPINTERIA = "carpinteria", "Carpintería"
    EQUIPAMIENTO = "equipamiento", "Mobiliario y equipamiento"
    PINTURA = "pintura", "Pintura"
    VARIOS = "varios", "Residuos, limpieza y varios"


class Origen(Labelled):
    MOTOR = "motor", "Calculado"
    EXTRA = "extra", "Extra"
    AJUSTE = "ajuste", "Ajuste"
    MANUAL = "manual", "Manual"


class Medida(Labelled):
    """The named measures: how much of a job there is when nobody says, and how much of each of its steps."""

    CANTIDAD = "cantidad", "La cantidad del trabajo"
    UNIDAD = "unidad", "Una vez"
    ESTANCIA = "estancia", "Una por estancia"
    VENTANA = "ventana", "Una por ventana"
    PUERTA = "puerta", "Una por puerta"
    PUNTOS_LUZ = "puntos_luz", "Una por punto eléctrico"
    TOMAS = "tomas", "Una por toma de agua"
    GRIFOS = "grifos", "Una por grifo"
    SUELO = "suelo", "Por m² de suelo"
    PARED = "pared", "Por m² de pared"
    PARED_LISA = "pared_lisa", "Por m² de pared sin alicatar"
    TECHO = "techo", "Por m² de techo"
    PINTABLE = "pintable", "Por m² de techo y de pared sin alicatar"
    PERIMETRO = "perimetro", "Por metro de perímetro"
    LADO = "lado", "Por metro de un lado"
    FRENTE = "frente", "Por metro de muebles"


class Cuando(Labelled):
    """When a step is taken."""

    SIEMPRE = "siempre", "Siempre"
    ELEGIDO = "elegido", "Si el cliente elige su material"
    MEDIDO = "medido", "Si se sabe la cantidad"
    SIN_MEDIR = "sin_medir", "Si no se sabe la cantidad"
    VIVIENDA = "vivienda", "Si el trabajo abarca una vivienda"


class TipoAjuste(Labelled):
    FACTOR = "factor", "Factor sobre otras partidas"
    FIJO = "fijo", "Importe fijo"


class Territorio(Labelled):
    COMUN = "comun", "Península y Baleares"
    CANARIAS = "canarias", "Canarias"
    CEUTA = "ceuta", "Ceuta"
    MELILLA = "melilla", "Melilla"


CATEGORY_UNITS = {
    Categoria.SUELO: Unidad.M2,
    Categoria.PARED: Unidad.M2,
    Categoria.ENCIMERA: Unidad.ML,
    Categoria.MOBILIARIO: Unidad.ML,
    Categoria.GRIFERIA: Unidad.UD,
}
"""The unit that the engine measures each category in; it can only use items priced in that unit."""
