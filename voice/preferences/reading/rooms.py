"""The rooms that each thing is said of."""

from plano.budget.rooms import SINGLE_ROOMS
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading.reference import THINGS
from voice.preferences.reading.units import Noun
from voice.preferences.reading.vocabulary import Vocabulary

MOST_ROOMS = 8


def assign_rooms(nouns: list[Noun]) -> None:
    """A room inside a phrase holds for that phrase; one that leads holds to the end of its sentence."""
    leading: tuple[Noun, ...] = ()
    placed: Noun | None = None
    for at, noun in enumerate(nouns):
        if leading and noun.sentence != leading[0].sentence:
            leading = ()
        if noun.role != "estancia" or noun.prep in ("lugar", "a", "como", "sustituye"):
            if noun.root is noun:
                _put_in(noun, leading)
                placed = None
        elif _continues_list(nouns, at) and placed and not _leads(nouns, at):
            _put_in(placed, (*placed.rooms, noun))  # "Aire en el salón y en los dormitorios."
        elif noun.root is noun or noun.root.role in ("palabra", "ignorar") or placed:
            leading = (*leading, noun)[-MOST_ROOMS:] if _continues_list(nouns, at) and not placed else (noun,)
            placed = None
        elif noun.root.role != "estancia":
            _put_in(placed := noun.root, (noun,))
    for at, noun in enumerate(nouns):
        if _is_a_verb(noun) and (rooms := _rooms_worked_on(nouns, at)):
            _put_in(noun, rooms)


def _is_a_verb(noun: Noun) -> bool:
    return noun.term.verbal and noun.root is noun and noun.role in ("material", "elemento")


def _rooms_worked_on(nouns: list[Noun], at: int) -> tuple[Noun, ...]:
    """The rooms in a verb's object: "alisar y pintar el salón y el pasillo", "pintar las paredes del baño"."""
    verb, last = nouns[at], min(at + MOST_ROOMS, len(nouns) - 1)
    while at < last:
        at += 1
        noun = nouns[at]
        if _is_a_verb(noun) and noun.term.first == verb.term.stop + 1 and noun.sentence == verb.sentence:
            verb = noun
        elif noun.root is not verb:
            break
    first = nouns[at]
    if first.breaks or first.prep or first.after_verb:
        return ()
    if first.role != "estancia":
        return first.rooms if first.role in ("superficie", "pieza") else ()
    rooms = [first]
    for ahead in range(at + 1, min(at + MOST_ROOMS, len(nouns) - 1)):
        room = nouns[ahead]
        if room.role != "estancia" or room.prep or not _continues_list(nouns, ahead):
            break
        dressed = nouns[ahead + 1].root is room and nouns[ahead + 1].role in THINGS  # "Y el baño alicatado."
        if dressed or room.act not in (None, first.act) or (_leads(nouns, ahead) and not room.closed):
            break
        rooms.append(room)
    return tuple(rooms)


def _put_in(noun: Noun, rooms: tuple[Noun, ...]) -> None:
    if rooms:
        noun.rooms, noun.room = rooms[:MOST_ROOMS], rooms[0].value


def _continues_list(nouns: list[Noun], at: int) -> bool:
    room = nouns[at]
    return (
        nouns[at - 1].role == "estancia" and not room.after_verb and bool(room.breaks) and room.breaks <= {"y", "coma"}
    )


def _leads(nouns: list[Noun], at: int) -> bool:
    """Whether a wish of its own follows: "y en el baño, gres"."""
    after = nouns[at + 1]
    return after.breaks <= {"coma"} and (
        after.after_verb or (after.role in THINGS and (not after.breaks or bool(nouns[at].prep)))
    )


def room_of(noun: Noun) -> TipoReforma | None:
    root = noun.root
    return SINGLE_ROOMS.get(root.value if root.role == "estancia" else root.room)


def rooms_of(noun: Noun) -> tuple[TipoReforma, ...]:
    named = [noun.root] if noun.root.role == "estancia" else noun.root.rooms
    return tuple(dict.fromkeys([SINGLE_ROOMS[room.value] for room in named if room.value in SINGLE_ROOMS]))


def room_named(vocabulary: Vocabulary, room: Noun, tipo: TipoReforma) -> TipoReforma:
    """ "El cuarto" is the job's own room, whatever that is, unless the job is a whole home."""
    if room.value == TipoReforma.INTEGRAL:
        return TipoReforma.INTEGRAL
    vague = vocabulary.classes["vivienda" if tipo is TipoReforma.INTEGRAL else "generica"]
    return (
        tipo
        if tipo is TipoReforma.OTRO or room.term.phrase in vague
        else SINGLE_ROOMS.get(room.value, TipoReforma.OTRO)
    )
