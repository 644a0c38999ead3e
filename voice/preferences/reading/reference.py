"""What a predicate is about: its object, the topic before it, or whatever its pronoun stands for."""

from voice.preferences.reading.units import BREAKS, Act, Noun, Predicate, Unit

REACH = 14
THINGS = frozenset({"elemento", "material", "estructural", "superficie", "pieza", "trabajo", "objeto"})
JUDGED = THINGS | {"estilo", "calidad", "urgencia", "acabado", "ambiente"}
ATTRIBUTES = frozenset({"palabra", "material", "estilo", "ambiente", "acabado", "calidad", "cifra", "cuenta"})
_SOFT = frozenset({"punto", "y", "o", "pero", "causa", "giro", "basta", "si"})


def noun_at(units: list[Unit], at: int) -> Noun | None:
    unit = units[at] if 0 <= at < len(units) else None
    return unit if isinstance(unit, Noun) else None


def predicate_at(units: list[Unit], at: int) -> Predicate | None:
    unit = units[at] if 0 <= at < len(units) else None
    return unit if isinstance(unit, Predicate) else None


def object_of(units: list[Unit], at: int) -> Noun | None:
    """The noun straight after a predicate, or after the place that it names first ("en el baño")."""
    predicate = units[at]
    assert isinstance(predicate, Predicate)
    first: Noun | None = None
    for unit in units[at + 1 : at + 6]:
        if not isinstance(unit, Noun):
            break
        breaks = unit.links & BREAKS
        hesitant = first is None and not predicate.comment and predicate.act in (Act.WANT, Act.REMOVE, Act.CHANGE)
        if breaks and not (
            (breaks == {"ni"} and unit.role in JUDGED)
            or (hesitant and not predicate.pronoun and breaks <= {"coma", "giro"})
        ):
            break
        if first is not None and first.prep not in ("en", "lugar"):
            break
        first = first or unit
        if unit.root is unit and unit.prep not in ("en", "lugar"):
            return unit
    return first


def topic_of(units: list[Unit], at: int) -> Noun | None:
    """The phrase that a predicate comes straight after."""
    before = units[at - 1] if at else None
    if not isinstance(before, Noun) or not _SOFT.isdisjoint(units[at].links - {"giro"}):
        return None
    unit = units[at]
    return (
        None
        if "giro" in unit.links and isinstance(unit, Predicate) and unit.cue == "querer" and not unit.negated
        else focus(before)
    )


def focus(noun: Noun) -> Noun:
    """The head of a noun's phrase, unless that is no thing and the noun is: "en el baño bidé"."""
    found = noun.root
    step: Noun | None = noun
    for _ in range(4):
        if step is None or noun.root.role in JUDGED:
            break
        if step.role in JUDGED and step.prep not in ("lugar", "imita") and step.role != "pieza":
            found = step
        step = step.host
    return found


def _agrees(pronoun: str, noun: Noun) -> bool:
    word = noun.term.word
    if noun.article in ("el", "los", "un", "unos", "la", "las", "una", "unas"):
        feminine = "a" in noun.article
    else:
        feminine = word.endswith(("a", "as", "ion", "iones", "pared", "paredes", "luz", "luces"))
    if pronoun in ("uno", "una", "otro", "otra"):
        return feminine == pronoun.endswith("a")
    if pronoun in ("la", "las", "esa", "esas", "esta", "estas", "unas", "otras"):
        return feminine and (
            pronoun.endswith("s") == word.endswith("s") or (pronoun.endswith("s") and "y" in noun.links)
        )
    if pronoun in ("los", "esos", "estos", "unos", "otros"):
        return word.endswith("s") or "y" in noun.links
    return not feminine and not word.endswith("s") if pronoun in ("lo", "ese", "este", "el") else True


def antecedent(units: list[Unit], at: int, pronoun: str, *, persistent: bool = False) -> Noun | None:
    """The nearest earlier head that a pronoun agrees with. A persistent search looks past all that is no thing."""
    sentence, nearest = units[at].sentence, None
    for back in range(at - 1, max(at - REACH, -1), -1):
        unit = units[back]
        if not isinstance(unit, Noun) or unit.role in ("cifra", "cuenta"):
            continue
        if unit.sentence < sentence - (3 if persistent else 1):
            break
        noun = focus(unit)
        if noun.role in ("proforma", "nombre") or (
            noun.role not in JUDGED and (persistent or (pronoun and not noun.det))
        ):
            continue
        if (noun.role not in JUDGED or noun.role == "pieza") and (
            noun.prep in ("en", "lugar", "a") or (pronoun and noun.role == "ajeno")
        ):
            continue
        if _agrees(pronoun, noun):
            return noun
        nearest = nearest or noun
    return nearest if pronoun == "lo" else None


def listed_with(units: list[Unit], at: int, last: Noun, *, commas: bool) -> list[Noun]:
    """The nouns before `last` in its list, of which nothing has been said yet."""
    members, current, found = [], last, False
    for back in range(at - 1, max(at - 2 * REACH, -1), -1):
        unit = units[back]
        if not found:
            found = unit is last.root
            continue
        joined = current.root.links & BREAKS
        if (
            not isinstance(unit, Noun)
            or not joined
            or not joined <= ({"y", "o", "ni", "coma"} if commas else {"y", "o"})
        ):
            break
        if unit.root is unit:
            alike = unit.definite == last.definite and (unit.role == last.role or unit.definite)
            if unit.act or unit.fresh or unit.prep == "con" or not alike:
                break
            members.append(unit)
            current = unit
    return members
