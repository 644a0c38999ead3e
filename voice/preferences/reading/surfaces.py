"""Which surface a material is said of."""

from voice.preferences.reading.reference import THINGS
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, REFUSE, REMOVE, THERE, Noun

REACH = 12
_OTHER_THINGS = frozenset({"elemento", "pieza", "objeto", "trabajo", "estructural"})


def surface_of(noun: Noun) -> str:
    """Some rooms and objects stand for one: "piso de madera", "cocina lacada", "la moqueta"."""
    if noun.role == "superficie":
        return noun.value
    also = noun.term.sense.also if noun.term.sense and noun.role in ("estancia", "objeto") else {}
    return also["superficie"].value if "superficie" in also else ""


def _says_where(material: Noun, place: Noun) -> bool:
    """Whether a surface that comes after a material is the one that it goes on."""
    topic = material.root is material and material.definite
    if place.after_verb:
        # "El mármol va en la encimera"; "Dekton para revestir la pared".
        purpose = place.installed and place.judged_by is not None and "en" in place.judged_by.links
        return purpose or (topic and place.prep == "en" and not place.breaks)
    bare = not (place.det or place.prep)
    if place.breaks:
        # "La madera, para el suelo"; "todo en microcemento: suelo y paredes".
        listed = bare and not place.qualified and material.root is material
        return place.breaks == {"coma"} and (listed or (topic and place.prep == "en"))
    covering = material.term.verbal or (material.after_verb and material.prep == "de")
    return bare or covering or place.prep in ("en", "de", "por")


class Surfaces:
    def __init__(self, passage: Passage, nouns: list[Noun]) -> None:
        self.passage = passage
        self.vocabulary = passage.vocabulary
        self.nouns = nouns
        self.dressed: dict[Noun, bool] = {}
        """The surfaces that have been given a material, and whether it is a wanted one."""

    def usual(self, material: Noun) -> str:
        usual = self.vocabulary.usual_surfaces
        return usual.get(material.term.phrase) or usual.get(material.value, "")

    def suits(self, material: Noun, place: Noun) -> bool:
        """A material that the starter lexicon does not list is a firm's own, and may go anywhere."""
        listed = material.value in self.vocabulary.listed_materials
        return not listed or (surface_of(place), material.value) in self.vocabulary.laid_as

    def named_for(self, at: int) -> list[Noun] | None:
        """The nouns that name its surfaces; None if it is said of something else, as in "puertas de madera"."""
        material = self.nouns[at]
        if material.place:
            return [material.place]
        return self._named_after(at) or (self._worked_on(at) if material.term.verbal else self._named_before(at))

    def replaced(self, at: int) -> str:
        """In "cambiar la moqueta por madera" the wood goes where the carpet was."""
        material = self.nouns[at]
        for old in reversed(self.nouns[max(at - 4, 0) : at]):
            if old.act in (REMOVE, CHANGE, REFUSE) or material.corrects:
                surface = self.usual(old) if old.role == "material" else surface_of(old)
                if (surface, material.value) in self.vocabulary.laid_as:
                    return surface
        return ""

    def has_own(self, at: int) -> bool:
        """Whether the surface here is followed by a material of its own."""
        place, after, beyond = self.nouns[at], self._noun(at + 1), self._noun(at + 2)
        if after.role != "material" or after.after_verb or after.prep == "imita" or not self.suits(after, place):
            return False
        placed_elsewhere = beyond.role == "superficie" and beyond.prep == "en" and beyond.host is after
        return after.breaks <= {"coma", "giro"} and not placed_elsewhere

    def _noun(self, at: int) -> Noun:
        return self.nouns[min(at, len(self.nouns) - 1)]

    def _named_after(self, at: int) -> list[Noun]:
        """ "Mármol en el suelo y las paredes", "pintar las paredes"."""
        material = self.nouns[at]
        places: list[Noun] = []
        if material.host and material.host.role == "superficie" and not material.host.host:
            return places
        for ahead in range(at + 1, min(at + 8, len(self.nouns))):
            noun = self.nouns[ahead]
            if noun.role == "superficie" or (noun.prep == "en" and surface_of(noun) == "suelo"):
                linked = noun.breaks <= {"y"} and not noun.after_verb if places else _says_where(material, noun)
                if not linked or not self.suits(material, noun) or self.has_own(ahead):
                    break
                places.append(noun)
            elif noun.after_verb or noun.breaks - {"y"} or self._begins_another_wish(noun):
                break
        return places

    def _begins_another_wish(self, noun: Noun) -> bool:
        if noun.root is noun:
            return noun.role != "ambiente"
        return noun.role == "material" and noun.prep != "imita" and bool(self.usual(noun))

    def _worked_on(self, at: int) -> list[Noun] | None:
        """ "Pintar" is of walls, unless its object is something else: "pintar las puertas"."""
        if self.passage.attached_pronoun(self.nouns[at].term.first) not in ("", "lo"):
            heads = [noun.root for noun in self.nouns[max(at - 4, 0) : at] if noun.root.role in THINGS]
            if heads and heads[-1].role in _OTHER_THINGS and heads[-1].definite:
                return None
            return [head for head in heads[-1:] if head.role == "superficie" and self.suits(self.nouns[at], head)]
        after = self._noun(at + 1)
        is_object = after.det and not (after.prep or after.after_verb or after.breaks)
        elsewhere = after.role in _OTHER_THINGS or after.role == "superficie"
        return None if is_object and elsewhere and after.term.phrase not in self.vocabulary.classes["pintable"] else []

    def _named_before(self, at: int) -> list[Noun] | None:
        material = self.nouns[at]
        usual = self.usual(material)
        oldest = material.sentence - (2 if material.corrects or material.prep == "de" else 1)
        for back in range(at - 1, max(at - REACH, -1), -1):
            noun = self.nouns[back]
            if noun.sentence < oldest:
                break
            if self._can_take(noun, material):
                return self._claimed(material, back, usual)
            if noun is material.root and self._keeps_for_itself(noun, material, usual):
                return None
            if noun.root is noun and noun is not material.root and noun.role in _OTHER_THINGS:
                if self._is_appended(noun, material):
                    return None
                if usual and material.prep != "de":
                    break
                if noun.act not in THERE and noun.role != "objeto":
                    return [] if usual else None
        return []

    def _can_take(self, noun: Noun, material: Noun) -> bool:
        if noun.role == "superficie":
            return not (noun.host and noun.root.role == "superficie" and noun.prep != "en")
        return (
            (noun is material.host or noun.role == "objeto") and bool(surface_of(noun)) and self.suits(material, noun)
        )

    def _is_appended(self, thing: Noun, material: Noun) -> bool:
        """ "Las puertas, de roble"."""
        attribute = material.prep in ("de", "en") or material.value in self.vocabulary.classes["revestimiento"]
        alone = material.root is material and not material.det and material.breaks <= {"coma"}
        return attribute and alone and thing.sentence == material.sentence and material.value != "pintura"

    def _keeps_for_itself(self, head: Noun, material: Noun, usual: str) -> bool:
        """ "Puertas de madera" is no floor, but speech runs on: "una isla parquet en todo"."""
        if head.role in _OTHER_THINGS:
            return bool(material.prep) or not usual or material.value in self.vocabulary.classes["revestimiento"]
        if usual == "encimera" or material.value == "pintura":
            return False
        return head.role == "palabra" and bool(head.det) and material.prep == "de" and not material.det

    def _claimed(self, material: Noun, at: int, usual: str) -> list[Noun] | None:
        place = self.nouns[at]
        if not self.suits(material, place):
            if material.host is not place or material.value in self.vocabulary.classes["solo_en_superficie"]:
                return []
            return [place] if material.prep == "de" or not usual else None
        if usual and usual != surface_of(place) and place.root is not material.root and not material.corrects:
            apart = not material.links.isdisjoint(("y", "punto", "giro")) and material.prep != "de"
            if self.dressed.get(place, apart and not material.governed):
                return []
        return [*self._paired_with(at, material), place]

    def _paired_with(self, at: int, material: Noun) -> list[Noun]:
        """The "suelo" of "suelo y paredes de microcemento"."""
        place, earlier = self.nouns[at], self.nouns[at - 1]
        if earlier.role != "superficie" or earlier.host or place.breaks != {"y"} or earlier in self.dressed:
            return []
        alike = earlier.act is place.act and place.prep in ("", earlier.prep)
        return (
            [earlier]
            if alike and not earlier.fresh and earlier.act is not CHANGE and self.suits(material, earlier)
            else []
        )
