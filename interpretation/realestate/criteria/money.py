"""A seeker's amounts are a budget, and an offer's are its price."""

from decimal import Decimal

from interpretation.realestate.criteria.draft import Draft, active_figure
from interpretation.realestate.criteria.steps import stepped
from interpretation.realestate.parse.alternatives import choose
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.terms import BREAKS, Parse, Term, tags
from plano.api.json_values import Json

LONGEST_AFTERTHOUGHT = 5
"""In terms: a text this short may give the period alone, as "son mensuales" does."""

_AMOUNT = tags("amount")
_LOWER_BOUNDS = ("at_least", "over")


def read_price(draft: Draft, parse: Parse) -> None:
    if terms := _amounts(parse):
        term = choose(terms, lambda term: term.value)[0]
        draft.state("priceAmount", term.value, "amount", term)
        draft.leave_the_upper_end(term)
        _read_terms_of_payment(draft, parse, "price", [term])


def read_budget(draft: Draft, parse: Parse, active: Json) -> None:
    terms = _amounts(parse)
    floors = [term for term in terms if _is_a_floor(term)]
    ceilings = [term for term in terms if _has_a_ceiling(term) or not _is_a_floor(term)] if floors else terms
    used = []
    if ceilings:
        used.append(choose(ceilings, _ceiling, active.get("budgetMax"))[-1])
        budget = stepped(used[0], _ceiling(used[0]), active_figure(active, "budgetMax"))
        draft.state("budgetMax", budget, "amount", used[0])
    if floors and not (used and used[0].high and used[0] not in floors):
        used.append(used[0] if used and used[0].high else choose(floors, lambda term: term.value)[0])
        draft.state("budgetMin", used[-1].value, "amount", used[-1])
    if used or active:
        _read_terms_of_payment(draft, parse, "budget", used)


def ask_for_a_budget(draft: Draft, parse: Parse) -> None:
    """Asks for the budget of a search for something "más barato" that gives no figure."""
    for term in parse.wanted(tags("cheaper")):
        if "budgetMax" not in draft.values and term.word.startswith(("mas", "menos")) and not parse.is_description:
            draft.ask("budgetMax", term)


def _amounts(parse: Parse) -> list[Term]:
    """The amounts that may be the price or budget.

    In a long description, only plain money, and labelled money first.
    """
    terms = parse.wanted(_AMOUNT)
    plain = [term for term in terms if term.rank or is_corrected(term)]
    if not parse.is_description:
        return plain or terms
    labelled = [term for term in terms if "price" in term.back(tags("colon of operationType copula in")).tags]
    if labelled and not any(term.bound for term in plain):
        return labelled
    return plain or [term for term in terms if not term.word.isdigit() and "of" not in term.before.tags]


def _is_a_floor(term: Term) -> bool:
    if term.high is None or term.is_either:
        return term.bound in _LOWER_BOUNDS
    return term.bound not in ("at_most", "under")


def _has_a_ceiling(term: Term) -> bool:
    """Whether an amount has an upper end, as a range does and "mínimo 5 o 6 mil" does not."""
    return term.high is not None and not term.is_either


def _ceiling(term: Term) -> Decimal:
    return term.high.value if term.high else term.value


def _read_terms_of_payment(draft: Draft, parse: Parse, prefix: str, terms: list[Term]) -> None:
    for term in parse.wanted(tags("budgetCurrency"))[:1]:
        entry = term.entries["budgetCurrency"]
        draft.state(f"{prefix}Currency", entry.value, entry.rule, term)
    if not terms and len(parse.terms) <= LONGEST_AFTERTHOUGHT:
        for term in parse.wanted(tags("budgetPeriodicity"))[:1]:
            entry = term.entries["budgetPeriodicity"]
            if not term.word.startswith(("el ", "la ")) and term.before.has(BREAKS | tags("copula")):
                draft.state(f"{prefix}Periodicity", entry.value, entry.rule, term)
    for term in reversed(terms):
        if term.quantity and term.quantity.currency not in (None, "$"):
            draft.state(f"{prefix}Currency", term.quantity.currency, "currency", term)
        read_period(draft, prefix, term)


def read_period(draft: Draft, prefix: str, amount: Term) -> None:
    if amount.period:
        entry = amount.period.entries["budgetPeriodicity"]
        draft.state(f"{prefix}Periodicity", entry.value, entry.rule, amount.period)
