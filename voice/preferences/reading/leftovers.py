"""What the lexicon cannot price, and the words that it does not know."""

from interpretation.text.dictionary import is_listed, is_spanish, without_pronouns
from interpretation.text.evidence import TextSource
from interpretation.text.inflection import is_infinitive
from voice.preferences.reading.stances import act_of
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import BREAKS, WISHES, Act, Noun

LONGEST_NAME = 4
_SHORTEST_WORD = 4
_DESCRIBING = frozenset({"palabra", "material", "ambiente", "estilo", "objeto", "pieza"})
_VERB_ENDINGS = ("amos", "emos", "imos", "ando", "iendo", "aba", "aban", "aron", "ieron", "ais", "eis")


def _is_concrete(passage: Passage, noun: Noun) -> bool:
    at, word = noun.term.first, noun.term.word
    verb = without_pronouns(word)[0]
    if len(word) < _SHORTEST_WORD or word.endswith(_VERB_ENDINGS):
        return False
    if not noun.det and is_infinitive(verb) and is_listed(verb):
        return False
    return passage.says("abstracto", at, at + 1) is None


def _is_asked_for(passage: Passage, noun: Noun) -> bool:
    act = act_of(noun)
    if noun.root is not noun or noun.prep not in ("", "con", "por") or (act is not None and act not in WISHES):
        return False
    if noun.role in ("objeto", "pieza"):
        priced = passage.vocabulary.presumed.keys() | passage.vocabulary.classes["sin_valorar"]
        if noun.value in priced or noun.value in passage.vocabulary.classes["sanitario"]:
            return False
        return act is not None or noun.fresh or (not noun.definite and noun.role == "objeto")
    if noun.role != "palabra" or act is None or not _is_concrete(passage, noun):
        return False
    return noun.det == "indefinido" or noun.count is not None or (noun.installed and noun.det != "posesivo")


def read_unpriced(passage: Passage, nouns: list[Noun]) -> tuple[TextSource, ...]:
    found: dict[str, TextSource] = {}
    for at, noun in enumerate(nouns):
        if noun.role not in ("palabra", "objeto", "pieza"):
            continue
        if noun.act is Act.REFUSE:
            found.pop(noun.term.word, None)
        elif _is_asked_for(passage, noun) and not _is_adjective(nouns, at):
            stop = noun.term.stop
            for part in nouns[at + 1 : at + LONGEST_NAME]:
                if part.root is not noun or part.role not in _DESCRIBING or part.prep not in ("", "de") or part.det:
                    break
                stop = part.term.stop
            found.setdefault(noun.term.word, passage.cite(noun.opening, stop, "por_valorar"))
    return tuple(found.values())


def _is_adjective(nouns: list[Noun], at: int) -> bool:
    """ "Una preciosa isla", "un mogollón de ventanas": the thing is the next noun."""
    after = nouns[at + 1] if at + 1 < len(nouns) else None
    if nouns[at].role != "palabra" or after is None or after.det or not BREAKS.isdisjoint(after.links):
        return False
    return after.role in ("elemento", "superficie", "estancia", "estilo", "ambiente", "calidad") and not after.prep


def read_unknown(passage: Passage, nouns: list[Noun], unpriced: tuple[TextSource, ...]) -> tuple[TextSource, ...]:
    """Words that are not Spanish, such as brands, and Spanish ones that name or describe something asked for."""
    asked = {noun for noun in nouns if act_of(noun) in WISHES}
    starts = {source.start for source in unpriced}
    found = []
    for noun in nouns:
        term = noun.term
        if noun.role != "palabra" or len(term.word) < _SHORTEST_WORD:
            continue
        root = noun.root
        describes = root.role in ("superficie", "elemento", "material") and noun.prep in ("", "de") and not noun.det
        telling = describes or noun.prep in ("como", "con") or (noun in asked and root is noun) or len(nouns) <= 3
        telling = telling or passage.tokens[root.opening].start in starts or not is_spanish(term.word)
        if telling and _is_concrete(passage, noun):
            found.append(passage.cite(term.first, term.stop, "desconocida"))
    return tuple(found)
