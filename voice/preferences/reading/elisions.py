"""Things that a sentence names only in part, the rest being said elsewhere in it."""

from voice.preferences.reading.terms import Passage, Term, term_at
from voice.preferences.reading.vocabulary import DETERMINERS

_LONGEST_TAIL = 4
_LONGEST_RUN = 9
_IN_A_RELATIVE = frozenset({"verbo", "clitico", "reflexivo", "no"})
_WHEREABOUTS = frozenset({"lugar", "en", "de", "del", "definido", "estancia", "y", "coma", "relleno"})


def restore_head(passage: Passage, at: int) -> None:
    """ "Aislamiento térmico y acústico" and "ducha de obra y de lluvia" are two things each."""
    terms = passage.terms
    head, joint, tail = terms[at], term_at(terms, at + 1), term_at(terms, at + 2)
    joined = joint.role == "y" or (joint.value == "," and head.word.endswith("s"))
    if head.stop - head.first < 2 or not joined or tail.role not in ("de", "palabra"):
        return
    if any(term.role in ("no", "sin", "ni", "tampoco") for term in terms[max(at - 3, 0) : at]):
        return  # A refusal does not run on past "y", so the second would be charged.
    whole = [passage.readings[head.first], *passage.readings[tail.first : tail.first + _LONGEST_TAIL]]
    match = passage.vocabulary.senses.longest_among(whole, 0)
    if match is None or match.stop == 1 or match.meanings[0].role != "elemento":
        return
    sense, stop = match.meanings[0], tail.first + match.stop - 1
    if sense.value != head.value:
        for term in terms[at + 3 : at + 2 + _LONGEST_TAIL]:
            term.role = "relleno" if term.first < stop else term.role
        tail.role, tail.value, tail.sense, tail.stop, tail.word = sense.role, sense.value, sense, stop, head.word


def open_wall(passage: Passage, at: int) -> None:
    """In "una pared entre los dos cuartos que queremos abrir", the verb takes the wall down as "tirar" would."""
    terms, wall = passage.terms, passage.terms[at]
    que = _past(terms, at + 1, _WHEREABOUTS)
    if term_at(terms, que).role != "que":
        return
    last = _past(terms, que + 1, _IN_A_RELATIVE) - 1
    wished = any(term.value == "querer" for term in terms[que:last])
    if not wished or term_at(terms, last + 1).role in DETERMINERS:
        return
    if passage.vocabulary.actions[wall.value].longest_among(passage.readings, terms[last].first):
        terms[last].value = "quitar"
        wall.role, wall.value = "pieza", wall.value if wall.role == "pieza" else "tabique"
        if term_at(terms, at + 1).role == "lugar":
            for term in terms[at + 1 : que]:  # Or the verb would be said of the last room.
                term.role = "relleno"


def _past(terms: list[Term], at: int, roles: frozenset[str]) -> int:
    """Where a short run of these roles ends."""
    return next((n for n in range(at, at + _LONGEST_RUN) if term_at(terms, n).role not in roles), at)
