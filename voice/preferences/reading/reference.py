"""What a predicate may be about: its object, the topic before it, or whatever its pronoun stands for."""

from interpretation.text.inflection import is_feminine
from voice.preferences.reading.units import CHANGE, REMOVE, WANT, Noun, Predicate, Unit

REACH = 14
THINGS = frozenset({"elemento", "material", "estructural", "superficie", "pieza", "trabajo", "objeto"})
JUDGED = THINGS | {"estilo", "calidad", "urgencia", "acabado", "ambiente"}
ATTRIBUTES = frozenset({"palabra", "material", "estilo", "ambiente", "acabado", "calidad", "cifra", "cuenta"})
PLACES = ("en", "lugar")
_NEW_TOPIC = frozenset({"punto", "y", "o", "pero", "causa", "basta", "si"})


def noun_at(units: list[Unit], at: int) -> Noun | None:
    unit = units[at] if 0 <= at < len(units) else None
    return unit if isinstance(unit, Noun) else None


def predicate_at(units: list[Unit], at: int) -> Predicate | None:
    unit = units[at] if 0 <= at < len(units) else None
    return unit if isinstance(unit, Predicate) else None


def object_of(units: list[Unit], at: int, predicate: Predicate) -> Noun | None:
    """The noun straight after a predicate, or after the place that it names first ("en el baño")."""
    first: Noun | None = None
    for unit in units[at + 1 : at + 6]:
        if not isinstance(unit, Noun) or (unit.breaks and not _reaches_across(predicate, unit, first)):
            break
        source = unit.prep == "de" and unit.role == "palabra" and predicate.act is REMOVE  # "Quitar de la lista."
        if unit.root is unit and unit.prep not in PLACES and not source:
            return unit
        first = first or unit
        if first.prep not in (*PLACES, "de") or predicate.cue == "no":
            break
    return first


def _reaches_across(predicate: Predicate, noun: Noun, first: Noun | None) -> bool:
    """ "No quiero ni isla"; "quiero, pues, una isla"."""
    if noun.breaks == {"ni"}:
        return noun.role in JUDGED
    if predicate.heading:
        return True  # A heading: "Descartado: vestidor".
    waiting = first is None and not (predicate.comment or predicate.pronoun) and predicate.act in (WANT, REMOVE, CHANGE)
    return waiting and noun.breaks <= {"coma", "giro"}


def topic_of(units: list[Unit], at: int, predicate: Predicate) -> Noun | None:
    before, breaks = units[at - 1], predicate.breaks
    if not at or not isinstance(before, Noun) or not _NEW_TOPIC.isdisjoint(breaks):
        return None
    return None if "giro" in breaks and predicate.cue == "querer" and not predicate.negated else focus(before)


def focus(noun: Noun) -> Noun:
    """The head of a noun's phrase, unless that is no thing and the noun is: "algo de mármol"."""
    found = noun.root
    if found.role in JUDGED:
        return found
    step: Noun | None = noun
    for _ in range(4):
        if step is None:
            break
        if step.role in JUDGED and step.role != "pieza" and step.prep not in ("lugar", "imita"):
            found = step
        step = step.host
    return found


def _agrees(pronoun: str, noun: Noun) -> bool:
    """A plural pronoun also stands for a list, and "uno" and "otra" for one of several."""
    if pronoun in ("", "eso", "esto", "ello", "ambos"):
        return True
    plural = noun.term.word.endswith("s")
    feminine = is_feminine(noun.article if noun.article[:2] in ("el", "la", "lo", "un") else noun.term.word)
    if pronoun.endswith("s"):
        return (plural or "y" in noun.breaks) and (feminine or not pronoun.endswith("as"))
    return feminine == pronoun.endswith("a") and (not plural or pronoun.startswith(("un", "otr")))


def _can_be_referred_to(noun: Noun, pronoun: str, persistent: bool) -> bool:
    if noun.role in JUDGED and noun.role != "pieza":
        return noun.role != "ambiente" or not pronoun
    if pronoun and noun.role == "palabra" and noun.prep:
        return False
    if noun.role in ("proforma", "nombre", "cifra", "cuenta") or noun.prep in ("en", "lugar", "a"):
        return False
    return (noun.role == "pieza" and not (persistent and noun.prep)) or not (
        persistent or (pronoun and (noun.role == "ajeno" or not (noun.det or noun.role == "estancia")))
    )


def antecedent(units: list[Unit], at: int, pronoun: str, *, persistent: bool = False) -> Noun | None:
    """The nearest earlier head that a pronoun agrees with. A persistent search looks past all that is no thing."""
    oldest, nearest = units[at].sentence - (3 if persistent else 1), None
    for back in range(at - 1, max(at - REACH, -1), -1):
        unit = units[back]
        if unit.sentence < oldest:
            break
        if isinstance(unit, Noun) and _can_be_referred_to(noun := focus(unit), pronoun, persistent):
            if _agrees(pronoun, noun):
                return noun
            nearest = nearest or noun
    return nearest if pronoun == "lo" else None


def listed_with(units: list[Unit], at: int, last: Noun, *, commas: bool) -> list[Noun]:
    """The nouns before `last` in its list, of which nothing has been said yet."""
    joints = {"y", "o", "ni", "coma"} if commas else {"y", "o"}
    members: list[Noun] = []
    current, found = last.root, False
    for back in range(at - 1, max(at - 2 * REACH, -1), -1):
        unit = units[back]
        if not (current.breaks and current.breaks <= joints) or (found and not isinstance(unit, Noun)):
            break
        if found and isinstance(unit, Noun) and unit.root is unit:
            alike = unit.definite == last.definite and (unit.role == last.role or unit.definite)
            dressed = unit.role == "superficie" and unit.qualified and not commas
            if (
                unit.act
                or unit.fresh
                or unit.prep == "con"
                or (last.prep == "de" and unit.prep != "de")
                or dressed
                or not alike
            ):
                break
            members.append(current := unit)
        found = found or unit is last.root
    return members
