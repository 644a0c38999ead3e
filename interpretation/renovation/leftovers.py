"""What the reader is unsure of: torn jobs, words that the lexicon does not know, and the clauses to account for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from interpretation.lexicon.entries import IGNORE
from interpretation.renovation import heads
from interpretation.renovation.phrases import SHORTEST_WORD
from interpretation.renovation.reading import Reading
from interpretation.renovation.terms import COMMA, STOP, WORD, Passage, Term
from interpretation.renovation.vocabulary import JOB, MATERIAL
from interpretation.text.dictionary import is_listed, is_spanish, is_verb
from interpretation.text.evidence import TextSource

_CONTEXT = 2
_OPENERS = frozenset({"con", "sin", "unos", "unas", "el", "la", "los", "las"})
_DESCRIBED = ("superficie", "estilo", JOB, MATERIAL)
_JOINTS = frozenset({"enlace.y", "enlace.pero"})
_COURTESIES = ("enlace.", "verbo.querer", "verbo.auxiliar", "verbo.ser", "comentario.mejor", "comentario.correccion")


def torn_phrases(reading: Reading, unpriced: Sequence[range]) -> list[range]:
    """A job that may have been asked for is neither charged nor lost: its words are left for a person to judge."""
    terms, found = reading.passage.terms, list[range]()
    for at, _, _ in reading.torn:
        asked = reading.prediction.best("act", at) in (heads.WANTED, heads.SUPPLIED)
        if (
            asked
            and terms[at].meanings
            and at not in reading.places
            and not any(at in run for run in (*unpriced, *found))
        ):
            start = at
            while start > max(at - _CONTEXT, 0) and terms[start - 1].role == WORD:
                start -= 1
            found.append(range(start, at + 1))
    return found


def unknown_words(reading: Reading, unpriced: Sequence[range]) -> tuple[TextSource, ...]:
    """Words that are not Spanish, such as brands, and Spanish ones that name or describe something asked for."""
    passage, terms = reading.passage, reading.passage.terms
    telling = {at for run in unpriced for at in run} | {mention.at for mention in reading.mentions}
    found = []
    for at, term in enumerate(terms):
        if term.role != WORD or len(term.word) < SHORTEST_WORD or passage.cues[term.first]:
            continue
        head = at - 2 if at > 1 and terms[at - 1].word in ("de", "con") else at - 1
        describes = head >= 0 and (terms[head].role in _DESCRIBED or "enlace.como" in passage.cues[terms[head].first])
        is_a_noun = (
            at > 0 and (terms[at - 1].figure is not None or terms[at - 1].word in _OPENERS) and not is_listed(term.word)
        )
        if ((at in telling or describes) and not is_verb(term.word)) or is_a_noun or not is_spanish(term.word):
            found.append(passage.cite(term, term, "desconocida"))
    return tuple(found)


def parts_clauses(passage: Passage, term: Term) -> bool:
    return term.role in (STOP, COMMA) or (term.role == WORD and passage.cues[term.first] in _JOINTS)


def telling_clauses(passage: Passage) -> Iterator[TextSource]:
    """The stretches between pauses and conjunctions that are more than a courtesy."""

    def tells(term: Term) -> bool:
        if term.role != WORD:
            return term.role != IGNORE
        return len(term.word) >= SHORTEST_WORD and not passage.cues[term.first].startswith(_COURTESIES)

    for is_a_pause, group in groupby(passage.terms, lambda term: parts_clauses(passage, term)):
        if not is_a_pause and any(map(tells, terms := list(group))):
            yield passage.cite(terms[0], terms[-1], "frase")
