"""The room that each thing is said of."""

from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading.units import Noun

_ROOMS = {room.value: room for room in TipoReforma if room is not TipoReforma.INTEGRAL}


def assign_rooms(nouns: list[Noun]) -> None:
    """A room inside a phrase holds for that phrase; one that leads holds to the end of its sentence."""
    current, sentence = "", -1
    for noun in nouns:
        if noun.sentence != sentence:
            current, sentence = "", noun.sentence
        if noun.role == "estancia" and noun.prep not in ("lugar", "a", "como", "sustituye"):
            if noun.root is noun or noun.root.role in ("palabra", "ignorar") or noun.root.room not in ("", current):
                current = noun.value
            elif noun.root.role != "estancia":
                noun.root.room = noun.value
        elif noun.root is noun:
            noun.room = current


def room_of(noun: Noun) -> TipoReforma | None:
    root = noun.root
    return _ROOMS.get(root.value if root.role == "estancia" else root.room)
