"""Several terms for one param: alternatives ("casa o depa"), a correction ("casa, digo, depa") or mere mentions."""

from collections.abc import Callable
from typing import Any

from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.terms import Term, tags

REACH = 7

_ALTERNATIVE = tags("or slash")
_BETWEEN_ALTERNATIVES = tags("definite indefinite in around of for to light correction want about")
_LISTING = tags("pause and")


def choose(terms: list[Term], value_of: Callable[[Term], Any], active: Any = None) -> list[Term]:
    """One term for each value that stands: more than one is an ambiguity.

    Beside another value, the `active` one is what is being replaced: "ya vi casas, ahora depas".
    """
    if len(terms) == 1:
        return terms
    chosen = listed = [terms[0]]
    for term in terms[1:]:
        link = term.back(_BETWEEN_ALTERNATIVES)
        is_listed = link.has(_LISTING) and link.before is listed[-1]
        if is_corrected(term):
            chosen = listed = [term]
        elif (link.has(_ALTERNATIVE) and _is_near(link, listed[-1])) or (is_listed and _is_one_of_several(link, term)):
            chosen = listed = [*listed, term][-REACH:]
        elif is_listed:
            listed = [*listed, term][-REACH:]
        elif len(chosen) == 1 and value_of(chosen[0]) == active:
            chosen = listed = [term]
    return list({value_of(term): term for term in reversed(chosen)}.values())[::-1]


def _is_one_of_several(link: Term, term: Term) -> bool:
    """Whether "y" lists alternatives ("casas y depas", "la 2 y la 4"), where "casa y bodega" is one property."""
    return "and" in link.tags and ("position" in term.tags or ("propertyType" in term.tags and term.word[-1] == "s"))


def _is_near(link: Term, earlier: Term) -> bool:
    term = link
    for _ in range(REACH):
        term = term.before
        if term is earlier:
            return True
    return False
