"""Which room each room word means."""

from collections.abc import Sequence

from interpretation.renovation.brief import Place
from interpretation.renovation.terms import Term
from interpretation.renovation.vocabulary import ROOM
from plano.budget.vocabulary import TipoReforma

_ORDINALS = {"primero": 1, "segundo": 2}
_NUMBERED = (TipoReforma.BANO, TipoReforma.DORMITORIO)
_TIPOS = {tipo.value: tipo for tipo in TipoReforma}


def places_in(terms: Sequence[Term], declared: TipoReforma) -> dict[int, Place]:
    """The place that each room word means, by its term's position."""
    places: dict[int, Place] = {}
    numbered = None
    for at, term in enumerate(terms):
        if ROOM not in term.meanings:
            continue
        value = term.meanings[ROOM].value
        if value in _ORDINALS:
            if numbered:
                places[at] = Place(numbered, _ORDINALS[value])
            continue
        tipo = _tipo(value, declared)
        numbered = tipo if tipo in _NUMBERED else numbered
        plural = term.word.endswith("s") and tipo is not TipoReforma.INTEGRAL
        places[at] = Place(tipo, None if plural else 2 if value.endswith("2") else 1)
    # "El baño pequeño" is a second one only beside another, or in a whole home.
    with_a_first = {place.tipo for place in places.values() if place.number != 2}
    return {
        at: place if place.tipo in with_a_first or declared is TipoReforma.INTEGRAL else Place(place.tipo)
        for at, place in places.items()
    }


def _tipo(value: str, declared: TipoReforma) -> TipoReforma:
    if value == "habitacion":
        return declared if declared is TipoReforma.SALON else TipoReforma.DORMITORIO
    if value == "estudio" and declared is TipoReforma.INTEGRAL:
        return declared
    return _TIPOS.get(value.removesuffix("2"), TipoReforma.OTRO)
