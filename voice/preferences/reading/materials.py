"""The materials that are named, and the surface that each is said of."""

from dataclasses import dataclass, replace

from plano.budget.vocabulary import Categoria
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import act_of, stance_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import BREAKS, THERE, Act, Noun
from voice.preferences.reading.vocabulary import Vocabulary
from voice.preferences.wishes import Stance, Wish

REACH = 12
_NOWHERE: list[Noun | None] = [None]
_OTHER_THINGS = frozenset({"elemento", "pieza", "objeto", "trabajo", "estructural"})


@dataclass(slots=True)
class Laid:
    """A material on its surface."""

    noun: Noun
    value: str
    surface: str
    act: Act | None
    stance: Stance
    on: Noun | None
    """The noun that names the surface."""


def _surface(noun: Noun) -> str:
    if noun.role == "superficie":
        return noun.value
    also = noun.term.sense.also if noun.term.sense and noun.role in ("estancia", "objeto") else {}
    return also["superficie"].value if "superficie" in also else ""


class _Layer:
    def __init__(self, vocabulary: Vocabulary, nouns: list[Noun]) -> None:
        self.vocabulary = vocabulary
        self.nouns = nouns
        self.laid: list[Laid] = []
        self.dressed: dict[Noun, Laid] = {}
        """The surfaces that have their material already."""

    def lay(self, at: int) -> None:
        noun = self.nouns[at]
        if self._is_look(noun):
            return
        places = [noun.place] if noun.place else self._named_after(at) or self._named_before(at)
        if places is None:
            return
        usual = self._usual(noun) or self._replaced_surface(at)
        if not places and noun.value in self.vocabulary.classes["solo_en_superficie"]:
            return
        for on in places or _NOWHERE:
            surface = _surface(on) if on else usual
            act = self._act(noun, on)
            if stance := stance_of(noun, act):
                if on and on.doubted and stance is Stance.WANTED:
                    stance = Stance.DOUBTED
                value = self.vocabulary.laid_as.get((surface, noun.value), noun.value)
                self.laid.append(Laid(noun, value, surface, act, stance, on))
                if on:
                    self.dressed[on] = self.laid[-1]

    def repeat(self, at: int) -> None:
        """ "El suelo de mármol, y las paredes también"."""
        last, place = self.laid[-1], self.nouns[at]
        near = place.sentence - last.noun.sentence <= 1 and last.noun in self.nouns[max(at - 5, 0) : at]
        if near and place.act in (None, Act.WANT) and self._suits(last.noun, place) and not self._has_own(at):
            value = self.vocabulary.laid_as.get((place.value, last.noun.value), last.value)
            self.laid.append(replace(last, value=value, surface=place.value, on=place))

    def _act(self, noun: Noun, on: Noun | None) -> Act | None:
        act = act_of(noun)
        if act is Act.CHANGE and noun.root is not noun and noun.prep in ("a", "en"):
            return Act.WANT
        if act is None and on and on.act in (Act.HAVE, Act.KEEP) and noun.links <= {"coma", "de", "relleno"}:
            return on.act
        if act is None and noun.root is noun and noun.definite and noun.prep in ("lugar", "de", "a", "en"):
            return Act.MENTION
        return Act.MENTION if noun.prep == "lugar" else act

    def _usual(self, noun: Noun) -> str:
        usual = self.vocabulary.usual_surfaces
        return usual.get(noun.term.sense.entry.phrase if noun.term.sense else "") or usual.get(noun.value, "")

    def _replaced_surface(self, at: int) -> str:
        """In "cambiar la moqueta por madera" the wood goes where the carpet was."""
        for old in reversed(self.nouns[max(at - 4, 0) : at]):
            if old.act in (Act.REMOVE, Act.CHANGE, Act.REFUSE) or self.nouns[at].corrects:
                surface = self._usual(old) if old.role == "material" else _surface(old)
                if (surface, self.nouns[at].value) in self.vocabulary.laid_as:
                    return surface
        return ""

    def _suits(self, noun: Noun, place: Noun) -> bool:
        vocabulary = self.vocabulary
        return (_surface(place), noun.value) in vocabulary.laid_as or noun.value not in vocabulary.listed_materials

    def _is_look(self, noun: Noun) -> bool:
        """ "Imitación madera", and the second of two materials in one phrase: "laminado de roble"."""
        if noun.prep == "imita":
            return noun.value not in self.vocabulary.classes["solo_en_superficie"] and noun.value != "pintura"
        host = noun.host
        for _ in range(3):
            if host is None or (host.role == "superficie") or (host.role == "estancia"):
                break
            if host.prep == "imita" and host.role == "material" and host is noun.host and noun.prep != "en":
                return True
            if self.laid and host is self.laid[-1].noun and (not (on := self.laid[-1].on) or self._suits(host, on)):
                return host.value != "pintura" or noun.value != "lacado"
            host = host.host
        return noun.prep == "como" and not self._usual(noun) and not (noun.host and _surface(noun.host))

    def _named_after(self, at: int) -> list[Noun]:
        """ "Mármol en el suelo y las paredes", "pintar las paredes"."""
        noun = self.nouns[at]
        places: list[Noun] = []
        verbal = bool(noun.term.sense and noun.term.sense.verbal)
        if noun.host and noun.host.role == "superficie" and not noun.host.host:
            return places
        for ahead in range(at + 1, min(at + 8, len(self.nouns))):
            place = self.nouns[ahead]
            breaks = place.links & BREAKS
            if place.after_verb and (place.prep != "en" or noun.root is not noun or not noun.definite):
                break
            if place.role == "superficie":
                linked = breaks <= {"y"} if places else not breaks and (place.prep in ("en", "de") or verbal)
                if not linked or not self._suits(noun, place) or self._has_own(ahead):
                    break
                places.append(place)
            elif (
                breaks - {"y"}
                or (place.root is place and place.role != "ambiente")
                or (place.role == "material" and place.prep != "imita" and self._usual(place))
            ):
                break
        return places

    def _has_own(self, at: int) -> bool:
        after = self.nouns[at + 1] if at + 1 < len(self.nouns) else None
        if not after or after.role != "material" or after.prep == "imita" or not self._suits(after, self.nouns[at]):
            return False
        beyond = self.nouns[at + 2] if at + 2 < len(self.nouns) else None
        placed = beyond is not None and beyond.role == "superficie" and beyond.prep == "en" and beyond.host is after
        return after.links & BREAKS <= {"coma", "giro"} and not placed

    def _named_before(self, at: int) -> list[Noun] | None:
        """The surfaces that are still waiting for a material; None if it is said of something that is no surface."""
        noun = self.nouns[at]
        if noun.term.sense and noun.term.sense.verbal:
            after = self.nouns[at + 1] if at + 1 < len(self.nouns) else None
            if (
                after
                and after.role in _OTHER_THINGS | {"superficie"}
                and not after.links & BREAKS
                and not after.prep
                and after.det
                and not after.after_verb
            ):
                return [] if after.value in ("pared", "techo") else None
            return []
        usual = self._usual(noun)
        for back in range(at - 1, max(at - REACH, -1), -1):
            place = self.nouns[back]
            same_phrase = place.root is noun.root
            if place.sentence < noun.sentence - (2 if noun.corrects or noun.prep == "de" else 1):
                break
            if place.role == "superficie" or (
                _surface(place) and (place is noun.host or place.role == "objeto") and self._suits(noun, place)
            ):
                if place.host and place.root.role == "superficie" and place.prep != "en":
                    continue
                return self._claimed(at, back, usual)
            if same_phrase and place.root is place and self._takes_material(place, noun):
                return None
            if place.root is place and place.role in _OTHER_THINGS and not same_phrase:
                describes = not noun.det and noun.root is noun and not noun.links & BREAKS - {"coma"}
                if (
                    describes
                    and place.sentence == noun.sentence
                    and (noun.prep in ("de", "en") or noun.value == "lacado")
                ):
                    return None
                if usual and noun.prep != "de":
                    break
                if place.act not in THERE and place.role != "objeto":
                    return [] if usual else None
        return []

    def _takes_material(self, head: Noun, noun: Noun) -> bool:
        """ "Puertas de madera" is no floor, but speech runs on: "una isla parquet en todo"."""
        if head.role in _OTHER_THINGS:
            return bool(noun.prep) or not self._usual(noun) or noun.value in ("lacado", "pintura", "vinilico")
        return (
            self._usual(noun) != Categoria.ENCIMERA
            and noun.value != "pintura"
            and head.role == "palabra"
            and bool(head.det)
            and noun.prep == "de"
            and not noun.det
            and head.article != "lo"
        )

    def _claimed(self, at: int, back: int, usual: str) -> list[Noun] | None:
        noun, place = self.nouns[at], self.nouns[back]
        direct = noun.host is place and noun.value not in self.vocabulary.classes["solo_en_superficie"]
        if not self._suits(noun, place):
            return ([place] if noun.prep == "de" or not usual else None) if direct else []
        before = self.dressed.get(place)
        if usual and usual != _surface(place) and place.root is not noun.root and not noun.corrects:
            taken = before is not None and before.stance is Stance.WANTED
            apart = not noun.links.isdisjoint(("y", "punto", "giro")) and noun.prep != "de" and not noun.governed
            if taken or (apart and before is None):
                return []
        return [*self._paired_with(back, noun), place]

    def _paired_with(self, at: int, material: Noun) -> list[Noun]:
        """The "suelo" of "suelo y paredes de microcemento"."""
        place, earlier = self.nouns[at], self.nouns[at - 1]
        if not at or earlier.role != "superficie" or place.links & BREAKS != {"y"} or earlier in self.dressed:
            return []
        alike = (
            earlier.act is place.act
            and place.prep in ("", earlier.prep)
            and not earlier.fresh
            and earlier.act is not Act.CHANGE
        )
        return [earlier] if alike and self._suits(material, earlier) else []


def lay_materials(passage: Passage, nouns: list[Noun]) -> list[Laid]:
    layer = _Layer(passage.vocabulary, nouns)
    for at, noun in enumerate(nouns):
        if noun.role == "material":
            layer.lay(at)
        elif noun.role == "superficie" and layer.laid and passage.says("idem", noun.term.stop, noun.term.stop + 2):
            layer.repeat(at)
    return layer.laid


def settle_materials(passage: Passage, laid: list[Laid]) -> tuple[Wish, ...]:
    """One wish for each material, surface and room, after corrections."""
    settled: dict[tuple[str, str, str], Laid] = {}
    for new in laid:
        room = room_of(new.noun) or ""
        for old in settled.values():
            if old.stance is not Stance.DISCARDED and _is_overruled(old, new, room):
                old.stance = Stance.DISCARDED
        key = (new.surface, new.value, room)
        if not (same := settled.get(key)) or (
            same.stance is Stance.DISCARDED and new.stance is not same.stance and _is_renewed(new)
        ):
            settled[key] = new
    return tuple(
        Wish(
            m.value,
            passage.source(m.noun.term),
            m.stance,
            room_of(m.noun),
            surface=Categoria(m.surface) if m.surface else None,
        )
        for m in sorted(settled.values(), key=lambda m: m.noun.term.first)
        if m.surface or m.stance is Stance.DISCARDED or m.value not in passage.vocabulary.listed_materials
    )


def _is_renewed(new: Laid) -> bool:
    return new.act is not None or not new.noun.definite


def _is_overruled(old: Laid, new: Laid, room: str) -> bool:
    if room and room_of(old.noun) not in (None, room):
        return False
    if new.stance is Stance.DISCARDED:
        return (
            new.value == old.value
            and (new.act in (Act.REFUSE, Act.KEEP) or new.noun.prep == "sustituye")
            and (new.surface == old.surface or not new.surface)
            and (not room or room == room_of(old.noun))
        )
    if new.stance is not Stance.WANTED or new.surface != old.surface or new.value == old.value:
        return False
    if new.on and new.on is old.on and new.noun.governed and new.noun.after_verb and new.act is Act.WANT:
        return True  # "Grifos dorados... ponlos cromados."
    if new.on and not old.on and old.noun.definite:
        return True  # Praise of "el hidráulico" yields to what is then chosen for the floor.
    return new.noun.corrects or (old.act is Act.CHANGE and new.act is not Act.CHANGE)
