"""Second thoughts: "de 2 recámaras, no, mejor de 3"."""

from interpretation.realestate.parse.sizes import LARGEST_COUNT, SAID
from interpretation.realestate.parse.terms import Parse, Term, tags

REACH = 7
TRIGGERS = tags("not correction")

_PAUSES = tags("pause stop")
_AFTER_THE_CUE = tags("definite indefinite in around of for to light want about pause colon that with seek change go")


def mark_corrections(parse: Parse) -> None:
    for term in parse.having(tags("not")):
        stands_alone = term.before.has(tags("pause stop correction")) and term.after.has(tags("pause correction not"))
        if stands_alone and term.word == "no" and "edge" not in term.before.tags:
            parse.retag(term, tags("correction"))
    for term in parse.having(tags("number")):
        if is_corrected(term):
            _take_over_the_count(parse, term)


def is_corrected(term: Term) -> bool:
    """Whether a term follows a word of correction, and so replaces something said before."""
    before = term.before
    for _ in range(REACH):
        if "correction" in before.tags:
            return True
        if not before.has(_AFTER_THE_CUE):
            break
        before = before.before
    return False


def _take_over_the_count(parse: Parse, number: Term) -> None:
    quantity = number.quantity
    count = number.back(_AFTER_THE_CUE | TRIGGERS | _PAUSES | {"or"}, 2 * REACH)
    if quantity and not quantity.unit and quantity.value <= LARGEST_COUNT and "count" in count.tags:
        number.param, number.value, number.rank = count.param, quantity.value, SAID
        parse.retag(number, tags("count"))
