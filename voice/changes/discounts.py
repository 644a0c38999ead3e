"""Pure: the discount that a firm gives in so many words."""

from collections.abc import Iterator
from decimal import Decimal

from interpretation.text.quantities import PERCENT
from plano.budget.money import json_number, two_places
from voice.changes.clauses import Request
from voice.changes.words import WORDS
from voice.preferences.changes import CLEAR, SET, Change
from voice.quotes.recalculation import DISCOUNT

_KNOWN = frozenset(word for sort in ("discount", "giving", "on_top", "removers") for word in WORDS[sort])


def discount_changes(request: Request, current: Decimal) -> Iterator[Change]:
    """Only a percentage off the whole quote: one in euros, or off a part of it, is left to a person."""
    for clause in (clause for clause in request.clauses if clause.says("discount")):
        percents = [figure for figure in request.figures if figure.unit == PERCENT and clause.overlaps(figure)]
        spelled = {word for figure in percents for word in request.words[figure.first : figure.stop]}
        if not set(clause.content) <= _KNOWN | spelled:
            continue
        if current and clause.takes_out and not percents:
            yield Change(CLEAR, DISCOUNT, None, clause.source)
        elif len(percents) == 1 and not clause.says("removers"):
            percent = two_places(percents[0].value + (current if clause.says("on_top") else 0))
            if 0 < percent <= 100:
                yield Change(SET, DISCOUNT, json_number(percent), clause.source)
