"""What the lexicon cannot price, and the words that it does not know."""

from interpretation.text.dictionary import is_spanish
from interpretation.text.evidence import TextSource
from voice.preferences.reading.reference import THINGS
from voice.preferences.reading.stances import act_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CHANGE, REFUSE, WISHES, Noun

LONGEST_NAME = 4
_SHORTEST_WORD = 4
_NAMELESS = frozenset({"palabra", "objeto", "pieza"})
_DESCRIBING = _NAMELESS | {"material", "ambiente", "estilo"}
_LISTING = frozenset({"y", "coma", "giro", "punto"})


def _is_concrete(passage: Passage, noun: Noun) -> bool:
    word = noun.term.word
    if len(word) < _SHORTEST_WORD or noun.term.sense or word in passage.vocabulary.days:
        return False
    return not passage.is_abstract(noun.term)


def _is_listed_as_wish(noun: Noun, before: Noun | None) -> bool:
    """Whether it opens the text, or continues a list of things asked for, with no verb of its own."""
    if noun.after_verb or not noun.breaks <= _LISTING:
        return False
    if before is None:
        return noun.closed
    linked = noun.prep == "con" or bool(noun.breaks)
    asked = before.requested or (before.role in THINGS and before.act in (None, *WISHES))
    return linked and asked and (noun.closed or "punto" not in noun.links)


def _is_asked_for(passage: Passage, noun: Noun, before: Noun | None) -> bool:
    if noun.prep not in ("", "con", "por") or act_of(noun) not in (None, *WISHES):
        return False
    wished = noun.requested or _is_listed_as_wish(noun, before)
    if noun.role == "palabra":
        singled_out = noun.count is not None or (noun.requested and (noun.act is CHANGE or noun.installed))
        return wished and singled_out and _is_concrete(passage, noun)
    vocabulary = passage.vocabulary
    if noun.value in vocabulary.presumed or noun.value in vocabulary.classes["sin_valorar"]:
        return False
    return noun.fresh or noun.requested or (wished and not noun.definite)


def read_unpriced(passage: Passage, nouns: list[Noun], appliances: bool) -> tuple[TextSource, ...]:
    """`appliances` says that the set is priced already, so that an oven is not asked for twice."""
    covered = passage.vocabulary.classes["aparato"] if appliances else set()
    found: dict[str, TextSource] = {}
    before = None
    for at, noun in enumerate(nouns):
        if noun.root is not noun:
            continue
        if noun.role in THINGS and noun.judged_by and noun.repaired and (verb := noun.judged_by.verb):
            ends = (noun.term.first, noun.term.stop, verb.first, verb.stop)
            found[noun.term.word] = passage.cite(min(ends), max(ends), "por_valorar")  # "Acuchillar el parquet."
        elif noun.role in _NAMELESS and noun.value not in covered:
            if noun.act is REFUSE:
                found.pop(noun.term.word, None)
            elif _is_asked_for(passage, noun, before) and (stop := _end_of_name(nouns, at)):
                noun.requested = True
                found.setdefault(
                    noun.term.word,
                    passage.cite(noun.term.first if noun.opening is None else noun.opening, stop, "por_valorar"),
                )
        before = noun
    return tuple(found.values())


def _end_of_name(nouns: list[Noun], at: int) -> int | None:
    """Where "una pecera empotrada" ends; None if it only leads to something known, as "un montón de focos led" does."""
    head = nouns[at]
    stop = head.term.stop
    for part in nouns[at + 1 : at + LONGEST_NAME]:
        if part.root is not head or part.prep not in ("", "de") or part.det:
            break
        if part.role not in _DESCRIBING or (
            head.role == "palabra" and part.role in ("estilo", "material") and not part.prep
        ):
            return stop if part.role in ("estancia", "cifra", "cuenta") else None
        stop = part.term.stop
    return stop


def read_unknown(passage: Passage, words: list[Noun], *, brief: bool) -> tuple[TextSource, ...]:
    """Words that are not Spanish, such as brands, and Spanish ones that name or describe something asked for."""
    found = []
    for noun in words:
        root = noun.root
        describes = root.role in ("superficie", "elemento", "material") and noun.prep in ("", "de") and not noun.det
        telling = describes or root.requested or noun.prep == "como" or (noun.prep == "con" and not noun.definite)
        if (telling or brief or not is_spanish(noun.term.word)) and _is_concrete(passage, noun):
            found.append(passage.cite(noun.term.first, noun.term.stop, "desconocida"))
    return tuple(found)
