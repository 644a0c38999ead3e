"""How far the job goes: the works that it is limited to, and those that it leaves out."""

from collections.abc import Iterator

from plano.budget.vocabulary import Trabajo
from voice.preferences.reading.materials import Laid
from voice.preferences.reading.reference import THINGS, object_of
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import act_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import BREAKS, WISHES, Act, Noun, Predicate, Unit
from voice.preferences.wishes import UNPRICED, Stance, Wish

_WORKS = ("superficie", "trabajo")


def _work_of(material: Laid) -> str:
    return Trabajo.PINTURA.value if material.value == "pintura" else material.surface


def _limits(units: list[Unit]) -> Iterator[Noun]:
    """The things that a "solo" or a "nada más" is said of."""
    last: Noun | None = None
    for at, unit in enumerate(units):
        if "basta" in unit.links and last and last.sentence >= unit.sentence - 1:
            yield last
        if isinstance(unit, Predicate):
            if "solo" in unit.links and unit.act in (*WISHES, Act.REMOVE) and (noun := object_of(units, at)):
                yield noun
            continue
        if "solo" in unit.links and unit.root is unit and unit.prep not in ("en", "lugar", "con"):
            before = units[at - 1] if at else None
            after_room = isinstance(before, Noun) and before.root.role == "estancia" and before.root.prep == "en"
            if before is None or unit.governed or after_room or ("punto" in unit.links and unit.definite):
                yield unit
        last = unit.root


def read_only(passage: Passage, units: list[Unit], laid: list[Laid], asked: tuple[Wish, ...]) -> tuple[Wish, ...]:
    """Once the job is limited, in a room or everywhere, it is limited to all that is asked for there."""
    limits = [noun for noun in _limits(units) if noun.role in THINGS and noun.act in (None, *WISHES, Act.REMOVE)]
    if not limits:
        return ()
    works = [Wish(wish.value, wish.source, room=wish.room) for wish in asked if wish.stance is Stance.WANTED]
    named = {material.on for material in laid}
    for material in laid:
        if material.stance is Stance.WANTED and material.surface:
            works.append(Wish(_work_of(material), passage.source(material.noun.term), room=room_of(material.noun)))
    for noun in units:
        if not isinstance(noun, Noun) or noun.root is not noun or noun.prep in ("en", "lugar"):
            continue
        if not (act_of(noun) in WISHES or noun.fresh or (noun.act is None and noun in limits[:50])):
            continue
        if noun.role in _WORKS and (noun not in named or noun.act is Act.CHANGE):
            works.append(Wish(noun.value, passage.source(noun.term), room=room_of(noun)))
        elif noun.role in ("objeto", "pieza") and noun.value not in passage.vocabulary.presumed:
            value = Trabajo.SANITARIOS.value if noun.value in passage.vocabulary.classes["sanitario"] else UNPRICED
            works.append(Wish(value, passage.source(noun.term), room=room_of(noun)))
    rooms = {room_of(noun) for noun in limits}
    settled: dict[tuple[str, str | None], Wish] = {}
    for work in sorted(works, key=lambda wish: wish.source.start):
        if work.room in rooms or None in rooms:
            room = work.room if None not in rooms else None
            settled.setdefault((work.value, room), Wish(work.value, work.source, room=room))
    return tuple(settled.values())


def _is_left_out(noun: Noun) -> bool:
    """A work that is said to stay, to be as good as new, or not to be needed."""
    return noun.act is Act.KEEP or (noun.act is Act.HAVE and noun.sound) or noun.act is Act.REFUSE


def read_without(passage: Passage, nouns: list[Noun], laid: list[Laid]) -> tuple[Wish, ...]:
    wanted = {(_work_of(m), room_of(m.noun)) for m in laid if m.stance is Stance.WANTED}
    qualified = {noun.root for noun in nouns if noun.root is not noun and noun.role != "estancia"}
    left: list[tuple[str, Noun]] = []
    for noun in nouns:
        # "Suelo de madera no" refuses the wood, and not a floor.
        if (
            noun.role in _WORKS
            and noun.root is noun
            and _is_left_out(noun)
            and (
                noun.act is not Act.REFUSE
                or ((noun not in qualified and noun.links & BREAKS != {"ni"}) or noun.definite)
            )
            and (noun.act is not Act.REFUSE or noun not in qualified)
        ):
            left.append((noun.value, noun))
    for material in laid:
        noun = material.noun
        verbal = noun.term.sense is not None and noun.term.sense.verbal
        if material.surface and noun.root is noun and _is_left_out(noun) and (verbal or noun.act is not Act.REFUSE):
            left.append((_work_of(material), noun))
    settled = {
        (work, room_of(noun)): Wish(work, passage.source(noun.term), room=room_of(noun))
        for work, noun in left
        if (work, room_of(noun)) not in wanted
    }
    return tuple(sorted(settled.values(), key=lambda wish: wish.source.start))
