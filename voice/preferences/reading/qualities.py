"""Styles, moods, finishes, site conditions, quality and urgency."""

from plano.budget.vocabulary import Calidad, Categoria, Urgencia
from voice.preferences.reading.materials import Laid
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import WANTED, act_of, stance_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, HAVE, MENTION, REFUSE, REMOVE, WANT, Noun
from voice.preferences.wishes import Stance, Stated, Wish

_PARTS = frozenset({"elemento", "pieza", "objeto"})


def _stance(noun: Noun) -> Stance | None:
    act = act_of(noun)
    if noun.root is not noun and noun.act is None and act in (CHANGE, HAVE, MENTION, REMOVE):
        # "Reformar el baño en estilo nórdico" wants it; "cambiar la cocina rústica" has it.
        if (act is CHANGE and noun.prep) or noun.prep == "a":
            act = WANT
        elif act is CHANGE:
            act = HAVE
    return stance_of(noun, act)


def _describes_a_part(passage: Passage, noun: Noun) -> bool:
    """ "Una campana industrial" and "fui mecánico industrial" say nothing of the room."""
    host = noun.host
    if host is None or noun.prep or noun.links:
        return False
    if (
        host.role == "palabra"
        and noun.root.role == "palabra"
        and noun.root.act is not WANT
        and noun.value in passage.vocabulary.classes["ambiguo"]
    ):
        return noun.root.obscure or not passage.is_abstract(host.term)
    return host.role in _PARTS and host.value != "aire"


def read_styles(passage: Passage, nouns: list[Noun]) -> tuple[Wish, ...]:
    settled: dict[str, Wish] = {}
    last: Noun | None = None
    for noun in nouns:
        if noun.role == "estilo" and not _describes_a_part(passage, noun) and (stance := _stance(noun)):
            if noun.corrects and last and stance is WANTED and last.value != noun.value and not last.corrects:
                settled.pop(last.value, None)
            if noun.value not in settled or noun.corrects or act_of(noun) in (WANT, REFUSE):
                settled[noun.value] = Wish(noun.value, passage.source(noun.term), stance, room_of(noun))
            last = noun
    return tuple(sorted(settled.values(), key=lambda wish: wish.source.start))


def read_moods(passage: Passage, nouns: list[Noun], laid: list[Laid]) -> tuple[Wish, ...]:
    finishes = {material.noun for material in laid}
    settled: dict[str, Wish] = {}
    for noun in nouns:
        entry = noun.term.sense.also.get("ambiente") if noun.term.sense else None
        if entry and noun not in finishes and (stance := _stance(noun)):
            source = passage.cite(noun.term.first, noun.term.stop, entry.rule)
            settled[entry.value] = Wish(entry.value, source, stance, room_of(noun))
    return tuple(sorted(settled.values(), key=lambda wish: wish.source.start))


def read_finishes(passage: Passage, nouns: list[Noun], laid: list[Laid]) -> tuple[Wish, ...]:
    surfaces = {material.noun: material.surface for material in laid}
    settled: dict[tuple[str, str], Wish] = {}
    surface = ""
    for noun in nouns:
        surface = noun.value if noun.role == "superficie" else surfaces.get(noun, surface)
        if noun.role == "acabado" and (stance := _stance(noun)):
            on = Categoria(surface) if surface else None
            settled[noun.value, surface] = Wish(
                noun.value, passage.source(noun.term), stance, room_of(noun), surface=on
            )
    return tuple(settled.values())


def read_conditions(passage: Passage, nouns: list[Noun]) -> tuple[Wish, ...]:
    """Conditions are facts: they hold unless denied."""
    facts = [noun for noun in nouns if noun.role == "condicion" and noun.act is not REFUSE]
    return tuple({noun.value: Wish(noun.value, passage.source(noun.term)) for noun in facts}.values())


def read_calidad(passage: Passage, nouns: list[Noun]) -> Stated[Calidad] | None:
    found = None
    for noun in nouns:
        if noun.role != "calidad" or noun.prep == "imita" or _follows_negation(passage, noun):
            continue
        whole = _is_of_the_whole(passage, noun)
        if not whole and _is_of_one_thing(passage, noun):
            continue
        enough = noun.act is HAVE and passage.says("basta", noun.term.first - 4, noun.term.first) is not None
        if enough or (stance_of(noun, noun.act) if whole else _stance(noun)) is WANTED:
            if found is None or noun.corrects or found.value is not Calidad.MEDIA:
                found = Stated(Calidad(noun.value), passage.source(noun.term))
        elif found and found.value == noun.value and noun.act is REFUSE:
            found = None
    return found


def _is_of_the_whole(passage: Passage, noun: Noun) -> bool:
    """Speech has no pause to part "todo alta gama" or "lo más barato" from the noun before it."""
    if noun.root is noun or noun.root.act is REFUSE:
        return False
    before = passage.tokens[noun.term.first - 1].text
    return before == "todo" or (not noun.prep and noun.term.word in ("todo", "lo"))


def _is_of_one_thing(passage: Passage, noun: Noun) -> bool:
    """ "Una campana de gama alta", "cortina, que es más barato", "no escatiméis en la mampara"."""
    first, stop = noun.term.first, noun.term.stop
    if (noun.root.role in _PARTS and not noun.definite) or noun.root.value == "griferia":
        return True
    if passage.says("comparacion", first - 2, first) == first:
        return True
    if passage.says("solo_en", stop - 1, stop) is None:
        return False
    return any(term.role in _PARTS and stop < term.first <= stop + 2 for term in passage.terms)


def read_urgencia(passage: Passage, nouns: list[Noun], deadline: Stated[Urgencia] | None) -> Stated[Urgencia] | None:
    found = None
    for noun in nouns:
        # "El aire, para el año que viene" puts off one thing and not the job.
        if not (noun.value == Urgencia.BAJA and noun.host and noun.root.role in _PARTS and noun.root.definite):
            denied = noun.act in (REFUSE, MENTION) or _follows_negation(passage, noun)
            if noun.value == Urgencia.ALTA or not denied:
                found = Stated(Urgencia.BAJA if denied else Urgencia(noun.value), passage.source(noun.term))
    # "Sin prisa, en un par de meses": a date says more than "no hurry".
    return (
        deadline
        if deadline and (found is None or (found.value is Urgencia.BAJA and deadline.value is Urgencia.MEDIA))
        else found
    )


def _follows_negation(passage: Passage, noun: Noun) -> bool:
    """No one "has" a hurry as they have a bath, so the words themselves are asked: "no nos corre prisa"."""
    first = noun.term.first
    if (stop := passage.says("desmentido", first - 7, first)) and first - 2 <= stop <= first:
        return noun.term.stop == first + 1 and all(token.text != "no" for token in passage.tokens[stop:first])
    for token in reversed(passage.tokens[max(first - 4, 0) : first]):
        if token.kind == "mark" or token.text in ("y", "pero", "que"):
            return False
        if token.text in ("no", "tampoco", "sin", "ni"):
            return noun.term.stop == first + 1
    return False
