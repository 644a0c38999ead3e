"""How far the job goes: the works that it is limited to, and those that it leaves out."""

from collections.abc import Iterator

from plano.budget.vocabulary import Trabajo
from voice.preferences.reading.materials import Laid
from voice.preferences.reading.reference import PLACES, THINGS, noun_at
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import WANTED, act_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, HAVE, KEEP, REFUSE, REMOVE, WISHES, Noun, Predicate, Unit
from voice.preferences.wishes import UNPRICED, Wish

_DOING = frozenset({*WISHES, REMOVE})


def _work_of(material: Laid) -> str:
    return Trabajo.PINTURA.value if material.value == "pintura" else material.surface


def _limit_at(units: list[Unit], at: int) -> Noun | None:
    """The thing that a "solo" before this unit, or a "nada más" after the last, is said of."""
    unit, before = units[at], noun_at(units, at - 1)
    if "basta" in unit.links:
        return before.root if before else None
    if isinstance(unit, Predicate):
        return unit.object if unit.act in _DOING and not unit.aside else None
    if unit.root is not unit or unit.prep in ("en", "lugar", "con"):
        return None
    after_room = before is not None and before.root.role == "estancia" and before.root.prep == "en"
    opens = at == 0 or ("punto" in unit.breaks and unit.definite)
    return unit if opens or unit.governed or after_room else None


def read_only(passage: Passage, units: list[Unit], laid: list[Laid], asked: tuple[Wish, ...]) -> tuple[Wish, ...]:
    """Once the job is limited, in a room or everywhere, it is limited to all that is asked for there."""
    cues = [at for at, unit in enumerate(units) if "solo" in unit.links or "basta" in unit.links]
    named = (_limit_at(units, at) for at in cues)
    limits = {noun for noun in named if noun and noun.role in THINGS and (noun.act is None or noun.act in _DOING)}
    if not limits:
        return ()
    rooms = {room_of(noun) for noun in limits}
    works = [wish for wish in asked if wish.stance is WANTED] + list(_works_asked(passage, units, laid, limits))
    settled: dict[tuple[str, str | None], Wish] = {}
    for work in sorted(works, key=lambda wish: wish.source.start):
        if work.room in rooms or None in rooms:
            room = None if None in rooms else work.room
            settled.setdefault((work.value, room), Wish(work.value, work.source, room=room))
    return tuple(settled.values())


def _works_asked(passage: Passage, units: list[Unit], laid: list[Laid], limits: set[Noun]) -> Iterator[Wish]:
    for material in laid:
        if material.stance is WANTED and material.surface:
            yield Wish(_work_of(material), passage.source(material.noun.term), room=room_of(material.noun))
    dressed, vocabulary = {material.on for material in laid}, passage.vocabulary
    for noun in units:
        if not isinstance(noun, Noun) or noun.root is not noun or noun.prep in PLACES:
            continue
        if not (act_of(noun) in WISHES or noun.fresh or noun in limits):
            continue
        if noun.role in ("superficie", "trabajo") and (noun not in dressed or noun.act is CHANGE):
            yield Wish(noun.value, passage.source(noun.term), room=room_of(noun))
        elif noun.role in ("objeto", "pieza") and noun.value not in vocabulary.presumed:
            value = Trabajo.SANITARIOS.value if noun.value in vocabulary.classes["sanitario"] else UNPRICED
            yield Wish(value, passage.source(noun.term), room=room_of(noun))


def _stays(noun: Noun) -> bool:
    return noun.root is noun and (noun.act is KEEP or (noun.act is HAVE and noun.sound))


def read_without(passage: Passage, works: list[Noun], laid: list[Laid]) -> tuple[Wish, ...]:
    """Works that are said to stay, to be as good as new, or not to be needed."""
    # "Suelo de madera no" refuses the wood, and not a floor.
    left = [
        (n.value, n) for n in works if n.act and (_stays(n) or (n.act is REFUSE and n.root is n and not n.qualified))
    ]
    for material in laid:
        noun = material.noun
        if noun.act and material.surface and (_stays(noun) or (noun.act is REFUSE and noun.term.verbal)):
            left.append((_work_of(material), noun))
    if not left:
        return ()
    wanted = {(_work_of(material), room_of(material.noun)) for material in laid if material.stance is WANTED}
    settled = {(work, room_of(noun)): noun for work, noun in left if (work, room_of(noun)) not in wanted}
    wishes = (Wish(work, passage.source(noun.term), room=room) for (work, room), noun in settled.items())
    return tuple(sorted(wishes, key=lambda wish: wish.source.start))
