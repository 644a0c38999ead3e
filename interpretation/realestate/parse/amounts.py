"""Money, and the bounds and periods said around any figure."""

from interpretation.realestate.parse.terms import BREAKS, DETERMINERS, Parse, Term, tags
from interpretation.text.quantities import LENGTH, Quantity
from interpretation.text.quantities.words import MILLION

SMALLEST_BARE_AMOUNT = 1000
LARGEST_BARE_AMOUNT = 999 * MILLION
"""Past this, a bare figure is a telephone number."""

_AMOUNT, _UNSUPPORTED = tags("amount"), tags("unsupported")
FIGURES = tags("number count area")
_BOUNDS = ("at_most", "at_least", "over", "under")
_BOUND_TAGS = frozenset(_BOUNDS)
_TO_THE_BOUND = tags("about of colon to light in around price pay with budgetPeriodicity")
_TO_THE_FEE = tags("about of colon light at_most at_least budgetPeriodicity")
_COUNTED = tags("unknown who pet quality unsupported criterion")
_DIFFERENCES = {"mas de": 1, "menos de": -1}
_CODES = tags("code contact telephone number_sign place_label month")


def mark_differences(parse: Parse) -> None:
    """Marks as a step the figure of "50 metros más de terreno", whose "más de" is no bound."""
    for link in parse.having(tags("over under")):
        label = link.ahead(DETERMINERS, 1)
        is_a_label = label.has(tags("criterion operationType")) and "number" not in label.tags
        if link.word in _DIFFERENCES and "number" in link.before.tags and is_a_label:
            link.before.step = _DIFFERENCES[link.word]
            parse.retag(link, tags("connector of"))


def mark_moves_with_no_figure(parse: Parse) -> None:
    """Makes "pagar un poco más" and "menos presupuesto" one term each, which then reads as "más barato" does."""
    if not parse.tags.isdisjoint(tags("number amount")):
        return
    for way in parse.having(tags("more fewer")):
        verb = way.back(tags("indefinite light exists"), 3)
        is_paid = verb.has(tags("pay spending")) and way.ahead(tags("light"), 2).has(BREAKS | tags("and"))
        is_a_budget = "fewer" in way.tags and way.after.word in ("presupuesto", "dinero", "lana")
        if is_paid or is_a_budget:
            parse.join(way, verb if is_paid else way.after, tags("cheaper dearer" if "more" in way.tags else "cheaper"))


def mark_amounts(parse: Parse) -> None:
    amount = None
    for term in parse.having(FIGURES):
        if term.is_joined:
            continue
        opening = _opening_bound(term)
        if opening:
            term.bound = next(name for name in _BOUNDS if name in opening.tags)
        if "number" in term.tags and term.quantity:
            if amount and term.bound and not term.after.has(_COUNTED):
                term.quantity = _in_the_scale_of(amount, term.quantity)
            _mark_amount(parse, term, term.quantity)
            amount = term.quantity if "amount" in term.tags else amount
        if opening and not opening.is_joined:
            parse.join(term, opening)
        if not term.bound:
            _join_closing_bound(parse, term)


def _in_the_scale_of(earlier: Quantity, figure: Quantity) -> Quantity:
    """A bare bound with the multiplier of the one before it: "más de 5 millones pero menos de 8"."""
    value = figure.value * earlier.scale
    is_bare = figure.scale == 1 and not (figure.unit or figure.currency)
    is_near = earlier.value / 3 <= value <= earlier.value * 3
    return figure._replace(value=value, scale=earlier.scale) if is_bare and is_near else figure


def _opening_bound(term: Term) -> Term | None:
    for before in term.preceding(4):
        if before.has(_BOUND_TAGS):
            return before
        if not before.has(_TO_THE_BOUND):
            break
    return None


def _join_closing_bound(parse: Parse, term: Term) -> None:
    """Joins a bound to the figure before it ("15 mil máximo"), unless it opens the next ("2 recs máximo 15 mil")."""
    closing = term.ahead(tags("budgetPeriodicity"), 1)
    opens_the_next = closing.has(_BOUND_TAGS) and closing.ahead(_TO_THE_BOUND).has(FIGURES)
    if opens_the_next and not ("amount" in term.tags and "at_most" in closing.tags and "count" in closing.after.tags):
        return
    if closing.has(tags("at_most or_less at_least or_more")):
        term.bound = "at_most" if closing.has(tags("at_most or_less")) else "at_least"
        if closing is term.after:
            parse.join(term, closing)


def _mark_amount(parse: Parse, term: Term, quantity: Quantity) -> None:
    period = term.period = _period_of(term)
    if quantity.unit == LENGTH and term.bound and quantity.value < 100 and parse.typed(term).endswith("m"):
        term.quantity = quantity = quantity._replace(value=quantity.value * MILLION, unit=None, scale=MILLION)
    if not _is_money(term, quantity, period):
        return
    if _is_a_fee(term):
        parse.retag(term, _UNSUPPORTED)
        return
    term.value = quantity.value
    term.rank = int(bool(quantity.currency or quantity.scale > 1 or term.bound or period))
    parse.retag(term, _AMOUNT)


def _is_money(term: Term, quantity: Quantity, period: Term | None) -> bool:
    if quantity.unit or (not quantity.currency and "code" in term.back(tags("colon")).tags):
        return False
    if quantity.currency or quantity.scale > 1:
        return quantity.value < LARGEST_BARE_AMOUNT * 1000
    label = term.back(_TO_THE_FEE | {"stop"}, 2)
    if label.has(_CODES) or term.word.startswith("0") or ("number" in term.after.tags and term.after.word.isdigit()):
        return False
    if term.after.has(tags("who unknown vehicles")) and quantity.value < SMALLEST_BARE_AMOUNT:
        return False
    if period or "price" in label.tags or term.bound:
        return 100 <= quantity.value <= LARGEST_BARE_AMOUNT
    is_a_year = term.word.isdigit() and 1900 < quantity.value < 2040 and quantity.value != 2000
    is_in_a_telephone = "number" in term.before.tags and term.word.isdigit()
    return SMALLEST_BARE_AMOUNT <= quantity.value <= LARGEST_BARE_AMOUNT and not is_a_year and not is_in_a_telephone


def _is_a_fee(term: Term) -> bool:
    """Whether an amount is other than the price: "mantenimiento: $1,500", "300 mil de enganche", "$9,000 por m2"."""
    after = term.ahead(tags("budgetPeriodicity"), 1)
    is_named_after = after.has(tags("of for")) and "fee" in after.ahead(tags("definite"), 1).tags
    ends_the_clause = "fee" in after.tags and after.after.has(tags("pause stop")) and term.before.has(tags("with more"))
    before = term.back(_TO_THE_FEE)
    is_named_before = "fee" in before.tags and not before.before.has(tags("with without"))
    is_by_the_metre = after.word in ("m 2", "m2") or "each" in after.tags or "each" in before.tags
    return is_named_after or ends_the_clause or is_named_before or is_by_the_metre


def _period_of(term: Term) -> Term | None:
    for after in term.following(3):
        if "budgetPeriodicity" in after.tags:
            return after
        if not after.has(tags("at_most about of operationType")):
            break
    before = term.back(tags("about of colon light at_most at_least under over"))
    return before if "budgetPeriodicity" in before.tags else None
