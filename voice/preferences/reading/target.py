"""How much the customer means to spend."""

from interpretation.text.quantities import Quantity
from voice.preferences.reading.reference import THINGS
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.wishes import Stated

LEAST, MOST = 300, 5_000_000
_CONTEXT = 9
_SOMETHING_ELSE, _UNCLEAR, _MONEY, _BUDGET = range(4)


def read_target(passage: Passage, figures: list[Noun]) -> Stated[int] | None:
    """The last amount that is called a budget or, failing one, the last in euros that is called nothing else."""
    best, best_rank = None, _MONEY
    for noun in figures:
        figure = noun.term.figure
        if not figure or figure.unit or figure.currency not in (None, "EUR", "$") or not LEAST <= figure.value <= MOST:
            continue
        price_of_a_thing = (
            noun.prep == "de"
            and noun.root.role in THINGS
            and not passage.says("presupuesto", noun.root.term.first, noun.root.term.stop)
        )
        rank = _SOMETHING_ELSE if price_of_a_thing else _rank(passage, figure)
        if rank >= best_rank or (best and rank > _SOMETHING_ELSE and _amends(passage, best, figure)):
            best, best_rank = figure, max(rank, best_rank)
    return best and Stated(int(best.value * 100), passage.cite(best.first, best.stop, "cifra.presupuesto"))


def _is_round(figure: Quantity) -> bool:
    return figure.scale > 1 or figure.value % 50 == 0


def _amends(passage: Passage, earlier: Quantity, figure: Quantity) -> bool:
    """ "Seis mil, bueno, no, ocho mil"; "entre diez y doce mil"."""
    gap = figure.first - earlier.stop
    return _is_round(figure) and (
        gap <= 6 or (gap <= 14 and bool(passage.says("enmienda", earlier.stop, figure.first)))
    )


def _is_a_hyperbole(passage: Passage, at: int) -> bool:
    """ "Tenemos mil ideas"."""
    words = [token.text for token in passage.tokens[at : at + 2]]
    return words[0] == "mil" and words[-1].endswith(("as", "os", "es")) and not passage.says("presupuesto", at, at + 2)


def _rank(passage: Passage, figure: Quantity) -> int:
    start = max(figure.first - _CONTEXT, 0)
    start = max([start, *(at + 1 for at in range(start, figure.first) if passage.tokens[at].text in ".;!?\n")])
    budget = passage.says("presupuesto", start, figure.first) or 0
    budget_after = passage.says("presupuesto", figure.stop, figure.stop + 3)
    other = passage.says("otro_importe", start, figure.first) or 0
    if any(
        passage.typed(at).endswith(("ó", "aron", "ieron")) for at in range(max(start, figure.first - 3), figure.first)
    ):
        other = figure.first  # Something that happened, with that much money.
    if (other and other >= budget and not budget_after) or passage.says("otro_importe", figure.stop, figure.stop + 1):
        return _SOMETHING_ELSE
    if not figure.currency and passage.says("contable", figure.stop, figure.stop + 1):
        return _SOMETHING_ELSE
    if not figure.currency and figure.stop == figure.first + 1 and _is_a_hyperbole(passage, figure.first):
        return _SOMETHING_ELSE
    may_be_a_year = not figure.currency and 1900 <= figure.value <= 2100
    if (budget or budget_after) and not (may_be_a_year and figure.value != 2000):
        return _BUDGET if figure.currency or _is_round(figure) else _UNCLEAR
    return _MONEY if figure.currency or (figure.scale > 1 and figure.value > 2100) else _UNCLEAR
