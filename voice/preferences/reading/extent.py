"""How far the job goes: the works and rooms that it is limited to, and those that it leaves out."""

from collections.abc import Iterable, Iterator

from plano.budget.rooms import WET
from plano.budget.vocabulary import TipoReforma, Trabajo
from voice.preferences.reading.materials import Laid
from voice.preferences.reading.reference import PLACES, THINGS, noun_at
from voice.preferences.reading.rooms import MOST_ROOMS, room_named, room_of, rooms_of
from voice.preferences.reading.stances import WANTED, act_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, HAVE, KEEP, REFUSE, REMOVE, WISHES, Noun, Predicate, Unit
from voice.preferences.wishes import NOTHING_ELSE, SUPPLIED, UNPRICED, WHOLE, Wish

_DOING = frozenset({*WISHES, REMOVE})
_PAINT = Trabajo.PINTURA.value
_SERVICES = (Trabajo.FONTANERIA.value, Trabajo.ELECTRICIDAD.value)
_BEFORE_A_VERB = frozenset({",", "ya", "que", "me", "nos", "lo", "la", "los", "las"})


def _work_of(material: Laid) -> str:
    return _PAINT if material.value == _PAINT else material.surface


def _wishes(passage: Passage, value: str, noun: Noun) -> list[Wish]:
    source, term = passage.source(noun.term), noun.term
    # "Muebles de la cocina" is one term, with its room inside it.
    inside = passage.tokens[term.stop - 1].text if term.stop - term.first > 1 else ""
    rooms = rooms_of(noun) or [room for room in WET if room == inside]
    return [Wish(value, source, room=room) for room in rooms] or [Wish(value, source)]


def _settled(wishes: Iterable[Wish]) -> tuple[Wish, ...]:
    first: dict[tuple[str, str | None], Wish] = {}
    for wish in sorted(wishes, key=lambda wish: wish.source.start):
        first.setdefault((wish.value, wish.room), wish)
    return tuple(first.values())


def read_works(passage: Passage, works: list[Noun], laid: list[Laid]) -> tuple[Wish, ...]:
    """The works that are plainly asked for, by their name or by a verb such as "pintar"."""
    asked = [
        (n.value, n)
        for n in works
        if (n.fresh or (n.act is CHANGE or n.requested)) and n.root is n and act_of(n) in (None, *WISHES)
    ]
    asked += [
        (_work_of(m), m.noun)
        for m in laid
        if m.stance is WANTED and m.surface and (m.noun.term.verbal or m.value == _PAINT)
    ]
    return _settled(wish for value, noun in asked for wish in _wishes(passage, value, noun)) if asked else ()


def _limit_at(units: list[Unit], at: int) -> Noun | None:
    """The thing that a "solo" before this unit, or a "nada más" after the last, is said of."""
    unit, before = units[at], noun_at(units, at - 1)
    if "basta" in unit.links:
        return before.root if before else None
    if isinstance(unit, Predicate):
        return unit.object if (unit.act in _DOING or unit.cue in ("ser", "reparar")) and not unit.aside else None
    if unit.root is not unit or unit.prep in ("en", "lugar", "con"):
        return None
    after_room = before is not None and before.root.role == "estancia" and before.root.prep == "en"
    opens = at == 0 or (unit.definite and ("punto" in unit.breaks or unit.role == "estancia"))
    return unit if opens or unit.governed or after_room else None


def read_only(passage: Passage, units: list[Unit], laid: list[Laid], asked: tuple[Wish, ...]) -> tuple[Wish, ...]:
    """Once the job is limited, in a room or everywhere, it is limited to all that is asked for there."""
    cues = [at for at, unit in enumerate(units) if "solo" in unit.links or "basta" in unit.links]
    if not cues:
        return ()
    named = [noun for at in cues if (noun := _limit_at(units, at))]
    whole = [wish for noun in named if noun.role == "estancia" for wish in _whole_rooms(passage, units, noun)]
    limits = {
        noun for noun in named if noun.role in THINGS and (noun.act is None or noun.act in _DOING or noun.repaired)
    }
    rooms = {room for noun in limits for room in rooms_of(noun) or [None]}
    works = [*(wish for wish in asked if wish.stance is WANTED), *_works_asked(passage, units, laid, limits)]
    everywhere = None in rooms
    if limits and works and not (everywhere or whole) and _is_the_whole_job(passage, units, limits):
        # In "el suelo del salón, de parquet" the parquet is that floor, and no other.
        placed = {wish.value for wish in works if wish.room}
        kept = [Wish(w.value, w.source, room=w.room) for w in works if w.room or w.value not in placed]
        return _settled([*kept, Wish(NOTHING_ELSE, passage.source(min(limits, key=lambda n: n.at).rooms[0].term))])
    kept = [
        Wish(w.value, w.source, room=None if everywhere else w.room) for w in works if everywhere or w.room in rooms
    ]
    return _settled(whole + kept)


def _is_the_whole_job(passage: Passage, units: list[Unit], limits: set[Noun]) -> bool:
    """ "Solo el suelo del salón" is all that a home needs; "en el salón, solo el suelo" speaks of that room alone."""
    if passage.tipo is not TipoReforma.INTEGRAL or passage.says("entera", 0, len(passage.tokens)):
        return False
    own = {room for noun in limits for room in noun.rooms}
    others = (unit for unit in units if isinstance(unit, Noun) and unit.role == "estancia" and unit not in own)
    renovated = any(room.root is room and room_of(room) and not _is_left_out(room) for room in others)
    return not renovated and all(noun.rooms and noun.rooms[0].at > noun.at for noun in limits)


def _whole_rooms(passage: Passage, units: list[Unit], first: Noun) -> list[Wish]:
    """ "Solo la cocina y el baño"."""
    rooms = [first]
    for unit in units[first.at + 1 : first.at + MOST_ROOMS]:
        if not isinstance(unit, Noun) or unit.role != "estancia" or not unit.breaks <= {"y", "coma"}:
            break
        rooms.append(unit)
    named = {room_named(passage.vocabulary, room, passage.tipo): room for room in rooms if not room.prep}
    if not first.definite or set(named) <= {passage.tipo, TipoReforma.INTEGRAL}:
        return []
    return [Wish(WHOLE, passage.source(noun.term), room=room) for room, noun in named.items()]


def _works_asked(passage: Passage, units: list[Unit], laid: list[Laid], limits: set[Noun]) -> Iterator[Wish]:
    for material in laid:
        if material.stance is WANTED and material.surface:
            yield from _wishes(passage, _work_of(material), material.noun)
    dressed, vocabulary = {material.on for material in laid}, passage.vocabulary
    for noun in units:
        if not isinstance(noun, Noun) or noun.root is not noun or noun.prep in PLACES:
            continue
        if noun.repaired and noun.role in THINGS:
            yield from _wishes(passage, UNPRICED, noun)
        elif not (act_of(noun) in WISHES or noun.fresh or noun in limits):
            continue
        elif noun.role in ("superficie", "trabajo") and (noun not in dressed or noun.act is CHANGE):
            yield from _wishes(passage, noun.value, noun)
        elif noun.role in ("objeto", "pieza") and noun.value not in vocabulary.presumed:
            sanitary = noun.value in vocabulary.classes["sanitario"]
            yield from _wishes(passage, Trabajo.SANITARIOS.value if sanitary else UNPRICED, noun)


def _stays(noun: Noun) -> bool:
    return noun.root is noun and (noun.act is KEEP or (noun.act is HAVE and noun.sound))


def _is_left_out(noun: Noun) -> bool:
    """ "Suelo de madera no" refuses the wood, and not a floor."""
    return _stays(noun) or (noun.act is REFUSE and noun.root is noun and not noun.qualified)


def _is_untouched(passage: Passage, room: Noun) -> bool:
    """ "La cocina no se toca", but neither "aprovechar la cocina" nor "la cocina se queda donde está"."""
    verdict, stop = room.judged_by, room.term.stop
    if not (room.definite and _is_left_out(room)) or passage.says("ubicacion", stop, stop + 7):
        return False
    if verdict is None:
        return room.prep in ("salvo", "sin") or (room.act is KEEP and not room.governed)
    complement = verdict.object is not None and verdict.object is not room and verdict.about is room
    return not complement and (verdict.comment or verdict.negated or verdict.reflexive)


def _is_dispensed_with(material: Laid) -> bool:
    """ "No hace falta pintar", "sin pintura", "quita la pintura"."""
    noun = material.noun
    if material.value != _PAINT or noun.root is not noun:
        return noun.act is REFUSE and noun.term.verbal
    ordered = (
        noun.act is REMOVE and noun.judged_by is not None and noun.judged_by.finite and noun.judged_by.outer != "querer"
    )
    return not noun.qualified and (noun.act is REFUSE or ordered)


def _is_brought(passage: Passage, phrase: list[Noun], nouns: list[Noun]) -> bool:
    """ "Los muebles los compro yo", "ya tengo comprados los azulejos"; not "los compro yo y los monto yo"."""
    head, tokens, at = phrase[0], passage.tokens, phrase[-1].term.stop
    while at < len(tokens) and tokens[at].text in _BEFORE_A_VERB:
        at += 1
    if (stop := passage.says("aporta", at, at + 1)) is not None:
        thing = next((noun for noun in nouns if noun.term.first >= stop and noun.role in THINGS), None)
        # In "suelo de roble, ya he comprado los muebles", the verb has an object of its own.
        if thing and thing.opening == stop:
            return False
        return not passage.says("sin_colocar", stop, min(stop + 5, thing.term.first if thing else len(tokens)))
    opens = head.term.first if head.opening is None else head.opening
    before = range(max(opens - 4, 0), opens)
    return passage.says("aporta", before.start, opens) == opens and all(tokens[at].text != "no" for at in before)


def _brought(passage: Passage, nouns: list[Noun]) -> list[Noun]:
    """The heads of the phrases whose material the client brings, with the others of their list."""
    phrases: dict[Noun, list[Noun]] = {}
    for noun in nouns:
        phrases.setdefault(noun.root, []).append(noun)
    lists: list[list[Noun]] = []
    for head in phrases:
        last = lists[-1][-1] if lists else None
        joined = "y" in head.breaks and head.breaks <= {"y", "coma"} and not head.after_verb
        if last and joined and last.definite and head.definite and last.judged_by in (None, head.judged_by):
            lists[-1].append(head)
        else:
            lists.append([head])
    return [
        head for heads in lists if any(_is_brought(passage, phrases[end], nouns) for end in heads) for head in heads
    ]


def _supplies(passage: Passage, noun: Noun, laid: list[Laid]) -> Iterator[Wish]:
    if materials := [material for material in laid if material.noun.root is noun and material.surface]:
        for material in materials:
            named = "" if material.value == _PAINT else f".{material.value}"
            yield from _wishes(passage, f"{SUPPLIED}{_work_of(material)}{named}", material.noun)
    elif noun.role in ("superficie", "trabajo") and noun.value not in _SERVICES:
        yield from _wishes(passage, SUPPLIED + noun.value, noun)
    elif noun.role != "elemento" and noun.value in passage.vocabulary.fixtures:
        yield from _wishes(passage, SUPPLIED + passage.vocabulary.fixtures[noun.value], noun)


def read_without(passage: Passage, nouns: list[Noun], laid: list[Laid], asked: tuple[Wish, ...]) -> tuple[Wish, ...]:
    """Works, fixtures and rooms that are said to stay, to be as good as new, or not to be needed.

    What the client brings leaves out its material alone: the job still fits it.
    """
    vocabulary = passage.vocabulary
    heads = _brought(passage, nouns) if passage.says("aporta", 0, len(passage.tokens)) else []
    brought = {head: wishes for head in heads if (wishes := list(_supplies(passage, head, laid)))}
    left = [wish for wishes in brought.values() for wish in wishes]
    for noun in nouns:
        if noun.act not in (KEEP, HAVE, REFUSE) or noun.root in brought:
            continue
        if noun.role in ("superficie", "trabajo") and _is_left_out(noun):
            left += _wishes(passage, noun.value, noun)
        elif noun.value in vocabulary.fixtures and _stays(noun):
            left += _wishes(passage, vocabulary.fixtures[noun.value], noun)
        elif noun.role == "estancia" and _is_untouched(passage, noun):
            room = room_named(vocabulary, noun, passage.tipo)
            left += [Wish(WHOLE, passage.source(noun.term), room=room)] * (
                room not in (passage.tipo, TipoReforma.INTEGRAL)
            )
    for material in laid:
        if not (material.noun.act and material.surface) or material.noun.root in brought:
            continue
        if _stays(material.noun) or _is_dispensed_with(material):
            left += _wishes(passage, _work_of(material), material.noun)
    if not left:
        return ()
    wanted = {(_work_of(material), room_of(material.noun)) for material in laid if material.stance is WANTED}
    wanted |= {(WHOLE, room) for _, room in wanted} | {(WHOLE, wish.room) for wish in asked if wish.stance is WANTED}
    return _settled(wish for wish in left if (wish.value, wish.room) not in wanted)
