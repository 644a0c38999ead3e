"""The customer's last word on each material, with its surface."""

from dataclasses import dataclass

from plano.budget.vocabulary import Categoria, TipoReforma
from voice.preferences.reading.rooms import room_of, rooms_of
from voice.preferences.reading.stances import DISCARDED, DOUBTED, WANTED, act_of, stance_of
from voice.preferences.reading.surfaces import Surfaces, surface_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, HAVE, KEEP, MENTION, REFUSE, WANT, Act, Noun
from voice.preferences.wishes import Stance, Wish


@dataclass(slots=True, eq=False)
class Laid:
    """A material on its surface."""

    noun: Noun
    value: str
    surface: str
    act: Act | None
    stance: Stance | None
    on: Noun | None
    """The noun that names the surface."""
    overruled: str = ""
    """What its evidence adds, where the second opinion laid it."""
    repeated: bool = False
    """Whether another mention has the last word on it."""


def lay_materials(passage: Passage, nouns: list[Noun]) -> list[Laid]:
    layer = _Layer(passage, nouns)
    for at, noun in enumerate(nouns):
        if noun.role == "material":
            layer.lay(at, noun)
        elif noun.role == "superficie" and layer.laid and passage.says("idem", noun.term.stop, noun.term.stop + 2):
            layer.repeat(at, noun)
    return _settled([material for material in layer.laid if material.stance])


class _Layer:
    def __init__(self, passage: Passage, nouns: list[Noun]) -> None:
        self.vocabulary = passage.vocabulary
        self.surfaces = Surfaces(passage, nouns)
        self.laid: list[Laid] = []

    def lay(self, at: int, material: Noun) -> None:
        places = None if self._is_look(material) else self.surfaces.named_for(at)
        for place in places or ():
            self._put(material, surface_of(place), _act_on(material, place), place)
        if places == [] and material.value not in self.vocabulary.classes["solo_en_superficie"]:
            surface = self.surfaces.usual(material) or self.surfaces.replaced(at)
            self._put(material, surface, _act_on(material, None), None)

    def repeat(self, at: int, place: Noun) -> None:
        """ "El suelo de mármol, y las paredes también"; "mi hermana tiene Dekton: la encimera, igual"."""
        last = self.laid[-1]
        near = place.sentence - last.noun.sentence <= 1 and place.term.first - last.noun.term.stop <= 16
        if (
            near
            and place.act in (None, WANT)
            and self.surfaces.suits(last.noun, place)
            and not self.surfaces.has_own(at)
        ):
            seen_elsewhere = last.act in (HAVE, MENTION) and last.surface == place.value
            self._put(last.noun, place.value, WANT if seen_elsewhere else last.act, place)

    def _put(self, material: Noun, surface: str, act: Act | None, place: Noun | None) -> None:
        stance = stance_of(material, act)
        if place:
            stance = DOUBTED if place.doubted and stance is WANTED else stance
            self.surfaces.dressed[place] = stance is WANTED
        value = self.vocabulary.laid_as.get((surface, material.value), material.value)
        self.laid.append(Laid(material, value, surface, act, stance, place))

    def _is_look(self, material: Noun) -> bool:
        """ "Imitación madera", and the second of two materials in one phrase: "laminado de roble"."""
        if material.value in self.vocabulary.classes["color"] and material.prep in ("imita", "como"):
            return False
        if material.prep == "imita":
            return True
        host = material.host
        if host and host.role == "material" and host.prep == "imita" and material.prep != "en":
            return True
        last, usual = self.laid[-1] if self.laid else None, self.surfaces.usual(material)
        for _ in range(3):
            if host is None or host.role in ("superficie", "estancia"):
                break
            if last and host is last.noun and (not last.on or self.surfaces.suits(host, last.on)):
                return (
                    bool(material.prep)
                    or usual in ("", last.surface)
                    or (last.surface, material.value) in self.vocabulary.laid_as
                )
            host = host.host
        return material.prep == "como" and not usual and not (material.host and surface_of(material.host))


def _act_on(material: Noun, place: Noun | None) -> Act | None:
    act = act_of(material)
    if act is CHANGE and material.root is not material and material.prep in ("a", "en"):
        return WANT
    if act is None and place and place.act in (HAVE, KEEP) and material.links <= {"coma", "de", "relleno"}:
        return place.act
    if act is None and material.root is material and material.definite and material.prep in ("de", "a", "en"):
        return MENTION
    return MENTION if material.prep == "lugar" and material.det != "indefinido" else act


def _settled(laid: list[Laid]) -> list[Laid]:
    """The same, after corrections, with one mention standing for each material, surface and room."""
    settled: dict[tuple[str, str, str | None], Laid] = {}
    for new in laid:
        room = room_of(new.noun)
        for (_, _, old_room), old in settled.items():
            if old.stance is not DISCARDED and _is_overruled(old, new, old_room, room):
                old.stance = DISCARDED
        same = settled.setdefault((new.surface, new.value, room), new)
        if same.stance is DISCARDED and new.stance is not same.stance and (new.act or not new.noun.definite):
            settled[new.surface, new.value, room], same.repeated = new, True
        else:
            new.repeated = new is not same
    return laid


def read_materials(passage: Passage, laid: list[Laid]) -> tuple[Wish, ...]:
    listed = passage.vocabulary.listed_materials
    return tuple(
        Wish(m.value, passage.source(m.noun.term, m.overruled), m.stance, room, None, _CATEGORIES.get(m.surface))
        for m in sorted(laid, key=lambda material: material.noun.term.first)
        if m.stance and not m.repeated and (m.surface or m.stance is DISCARDED or m.value not in listed)
        for room in rooms_of(m.noun) or _NO_ROOM
    )


_NO_ROOM: tuple[TipoReforma | None, ...] = (None,)
_CATEGORIES = {category.value: category for category in Categoria}


def _is_overruled(old: Laid, new: Laid, old_room: str | None, room: str | None) -> bool:
    if new.stance is DISCARDED:
        taken_back = new.act in (REFUSE, KEEP) or new.noun.prep == "sustituye"
        return taken_back and new.value == old.value and new.surface in ("", old.surface) and room in (None, old_room)
    if new.stance is not WANTED or new.surface != old.surface or new.value == old.value:
        return False
    if room and old_room not in (None, room):
        return False
    if new.on and new.on is old.on and new.noun.links.isdisjoint(("y", "o", "con")) and new.noun.root is new.noun:
        return (
            new.noun.corrects
            or new.noun.after_verb
            or (new.noun.prep == "de" and new.noun.sentence > old.noun.sentence)
        )  # "Dorados... ponlos cromados."
    praise = new.on is not None and not old.on and old.noun.definite  # "Me encanta el hidráulico, pero el suelo..."
    return praise or new.noun.corrects or (old.act is CHANGE and new.act is not CHANGE)
