"""Figures that only the active search explains: "mejor de 3", "hasta 5.2", "súbele un 10%", "el doble"."""

from decimal import Decimal

from interpretation.realestate.criteria import steps
from interpretation.realestate.criteria.counts import state_count
from interpretation.realestate.criteria.draft import Draft, active_figure
from interpretation.realestate.criteria.money import read_period
from interpretation.realestate.parse.amounts import SMALLEST_BARE_AMOUNT
from interpretation.realestate.parse.sizes import AREAS, COUNTS
from interpretation.realestate.parse.terms import BREAKS, Parse, Term, tags
from interpretation.text.quantities import LENGTH, PERCENT
from plano.api.json_values import Json

MOST_ROOMS = 8
WIDEST_MOVE = 5
"""How many times a figure that is plainly money may lie from the budget and still take its multiplier."""
USUAL_BUDGETS = {"rent": Decimal(15_000), "sale": Decimal(3_000_000), "presale": Decimal(3_000_000)}
"""In pesos. Where the search has no budget on those terms, they tell thousands from millions, and nothing more."""

_OTHER_THINGS = tags("unknown quality pet unsupported otherTopic")
_MONEY = tags("price pay spending raise lower")
_ONE_OF = {True: ("bedrooms",), False: ("bathrooms", "parkingSpots")}
"""The counts that a lone "one" may stand for, by whether it is feminine."""
_FLOORS, _CEILINGS = ("at_least", "over"), ("at_most", "under")


def doubt_small_amounts(parse: Parse, active: Json) -> None:
    """Makes an amount far below the budget a bare figure again: beside millions, "hasta 900" means thousands."""
    for term in parse.wanted(tags("amount")):
        is_bare = term.quantity and not term.quantity.currency and term.value < SMALLEST_BARE_AMOUNT
        if is_bare and not term.period and term.value * 100 < _budget(active):
            parse.retag(term, tags("number"))


def read_bare_figures(draft: Draft, parse: Parse, active: Json) -> None:
    for term in parse.wanted(tags("number")):
        quantity = term.quantity
        if (
            quantity is None
            or _counts_results(term)
            or _is_a_pronoun(term)
            or _counts_people(term)
            or (term.after.has(_OTHER_THINGS) and not term.after.has(tags("light modifier")))
        ):
            continue
        if quantity.unit == PERCENT:
            _read_share(draft, parse, term, quantity.value / 100, active)
        elif quantity.unit == LENGTH:
            _read_a_small_step(draft, term, quantity.value, active)
        elif not quantity.unit:
            term.value = quantity.value
            _read_figure(draft, parse, term, active)
    for term in parse.wanted(tags("double half")):
        if _multiplies_a_criterion(term, parse):
            _scale(draft, parse, term, Decimal(2) if "double" in term.tags else Decimal("0.5"), active)


def read_a_lone_one(draft: Draft, parse: Parse, active: Json) -> None:
    """Reads "con una está bien" as one bedroom, and "con uno basta" as one of whatever else there are several of."""
    for one in parse.wanted(tags("indefinite")) if "enough" in parse.tags else ():
        noun = one.after if "vehicles" in one.after.tags else one
        if one.word in ("un", "uno", "una") and one not in draft.read and _is_enough(noun):
            fitting = ("parkingSpots",) if noun is not one else _ONE_OF[one.word == "una"]
            fitting = tuple(term.param for term in parse.wanted(tags("count")) if term.param)[:1] or fitting
            several = [param for param in fitting if active_figure(active, param) > 1]
            if len(several) == 1:
                draft.state(several[0], 1, "elided_noun", one, noun)
            elif several:
                draft.doubt([(param, 1) for param in several], one)


def _is_enough(term: Term) -> bool:
    return any("enough" in each.tags for each in term.following(3)) and term.after.has(tags("light enough"))


def _read_a_small_step(draft: Draft, term: Term, metres: Decimal, active: Json) -> None:
    """Moves the active area by metres too few to be an area themselves: "diez metros más"."""
    param, way = area_of(active), steps.direction(term)
    area = active_figure(active, param) + way * metres
    if way and area > 0 and param in active and param not in draft.values:
        draft.state(param, area, "step", term)


def _counts_results(term: Term) -> bool:
    """Whether a figure counts results, as in "los siguientes 10" and "enséñame tres más"."""
    if "see" in term.before.tags and "more" in term.after.tags:
        return True
    return "others" in term.before.tags and "indefinite" not in term.before.tags


def _is_a_pronoun(term: Term) -> bool:
    """Whether "uno" stands for a thing and is no figure: "y si rento uno", "quiero uno con terraza"."""
    is_described = term.after.has(tags("with without that in of cheaper larger desiredAmenities"))
    is_asked_for = term.bound or term.before.has(BREAKS | tags("with of to correction wishes about criterion"))
    return term.word == "uno" and (not is_asked_for or (is_described and "with" not in term.before.tags))


def _counts_people(figure: Term) -> bool:
    """Whether a figure counts people: "somos cuatro", "entre los dos"."""
    return "self" in figure.before.tags or (figure.before.word in ("los", "las") and figure.word in ("dos", "tres"))


def _is_open(draft: Draft, param: str, active: Json) -> bool:
    """Whether a param is unset, or set only by a figure that recalls the active one: "dije 15, son 13"."""
    return param not in draft.values or draft.values[param].value == active.get(param)


def _budget(active: Json) -> Decimal:
    return active_figure(active, "budgetMax") or active_figure(active, "budgetMin")


def _read_figure(draft: Draft, parse: Parse, term: Term, active: Json) -> None:
    """Gives a bare figure to the criterion that the text names, or else to the one whose value is nearest."""
    named = next((each.param or _count_named(each) for each in parse.having(frozenset({*COUNTS, "count"}))), None)
    counted = named or next((name for name in ("bedrooms", "bathrooms", "parkingSpots") if name in active), None)
    if named in draft.values and term.before.has(tags("of correction wishes")) and term.after.has(tags("with and")):
        counted = "bedrooms"  # "de 3 con 2 baños"
    cues = frozenset().union(*(each.tags for each in term.preceding(5)))
    has_decimals = term.value % 1 or (term.high and term.high.value % 1)
    is_about_money = not cues.isdisjoint(tags("price pay spending")) or bool(has_decimals or term.period)
    is_about_money = is_about_money or (not named and (term.bound in _CEILINGS or not cues.isdisjoint(_MONEY)))
    is_about_money = is_about_money or (not named and _recalls_the_budget(parse, active))
    is_small = term.value <= MOST_ROOMS
    if usual := _usual_budget(draft, active):
        budget = steps.in_the_scale_of(usual, term.value, WIDEST_MOVE) if is_about_money else None
    else:
        budget = _as_budget(term, active, WIDEST_MOVE if is_about_money or not is_small else 2)
    is_about_size = not is_about_money and not is_small and not parse.tags.isdisjoint(tags("larger size"))
    is_about_size = is_about_size or (not is_about_money and not cues & _MONEY and _is_near_the_area(term, active))
    if is_about_size and not term.high and (area := area_of(active)) not in draft.values:
        draft.state(area, steps.stepped(term, term.value, active_figure(active, area)), "elided_unit", term)
    elif budget and (is_about_money or not is_small or not counted):
        _state_budget(draft, term, budget, active)
    elif is_small:
        if term.bound not in _CEILINGS and _is_open(draft, counted or "bedrooms", active):
            state_count(draft, counted or "bedrooms", term, active)
    elif not is_about_money and term.bound not in _CEILINGS:
        for param in [name for name in AREAS if name in active and name not in draft.values][:1]:
            if steps.in_the_scale_of(active_figure(active, param), term.value) == term.value:
                draft.state(param, term.value, "elided_unit", term)


def _recalls_the_budget(parse: Parse, active: Json) -> bool:
    """Whether the first of several bare figures is the active budget and no active count: "dije 8 pero son 9"."""
    first, *others = [term.quantity.value for term in parse.having(tags("number")) if term.quantity]
    is_a_count = any(first == active.get(name) for name in COUNTS)
    return bool(others) and not is_a_count and any(first * scale == _budget(active) for scale in steps.SCALES)


def _is_near_the_area(figure: Term, active: Json) -> bool:
    """Whether a figure is within a third of the active area, and further than that from the budget at any scale."""
    area, budget = active_figure(active, area_of(active)), _budget(active)
    is_near_the_budget = any(abs(figure.value * scale - budget) * 3 <= budget for scale in steps.SCALES)
    return bool(area) and abs(figure.value - area) * 3 <= area and not is_near_the_budget


def _usual_budget(draft: Draft, active: Json) -> Decimal | None:
    """A typical budget to scale a figure by, where the search has none or has just left sale for rent or back."""
    old = active.get("operationType", "")
    usual = USUAL_BUDGETS.get(draft.plain_values().get("operationType") or old)
    return usual if not _budget(active) or usual != USUAL_BUDGETS.get(old, usual) else None


def _count_named(term: Term) -> str | None:
    return next((name for name in COUNTS if name in term.tags), None)


def _as_budget(term: Term, active: Json, spread: int) -> Decimal | None:
    budget = _budget(active)
    if not budget:
        return None
    way, step = steps.direction(term), steps.as_a_step_from(budget, term.value)
    if way and step and "budgetMax" in active:
        return budget + way * step
    return steps.in_the_scale_of(budget, term.value, spread)


def _state_budget(draft: Draft, term: Term, budget: Decimal, active: Json) -> None:
    is_a_floor = term.bound in _FLOORS or (term.high and not term.is_either and term.bound not in _CEILINGS)
    bounds = {"budgetMin" if is_a_floor else "budgetMax": budget}
    if term.high and term.bound not in _FLOORS:
        bounds["budgetMax"] = budget / term.value * term.high.value
    for param, value in bounds.items():
        if _is_open(draft, param, active):
            draft.state(param, value, "elided_multiplier", term)
    read_period(draft, "budget", term)


def _read_share(draft: Draft, parse: Parse, term: Term, share: Decimal, active: Json) -> None:
    is_of_a_fee = "fee" in term.ahead(tags("of definite"), 2).tags or any("fee" in t.tags for t in term.preceding(4))
    if (way := steps.direction(term)) and not is_of_a_fee and (way == steps.UP or share < 1):
        _scale(draft, parse, term, 1 + way * share, active)


def _multiplies_a_criterion(term: Term, parse: Parse) -> bool:
    """Whether "doble" or "la mitad" is said of the budget or the size, as it is not in "doble altura"."""
    thing = term.ahead(tags("of definite possessive"), 2)
    return (
        thing.has(tags("price size constructionArea landArea"))
        or thing.word == "grande"
        or (term.after.has(tags("pause stop light")) and not parse.tags.isdisjoint(tags("price size raise lower pay")))
    )


def _scale(draft: Draft, parse: Parse, term: Term, factor: Decimal, active: Json) -> None:
    """Multiplies the budget, or the area if the words are about size. One that the search lacks is asked for."""
    near = [*term.following(3), *term.preceding(5)]
    labels = tags("price cheaper size larger") | set(AREAS)
    label = next((each for each in near if each.has(labels) or each.word == "grande"), None)
    if label is None or label.has(tags("price cheaper")):
        param = "budgetMin" if "budgetMin" in active and any("at_least" in each.tags for each in near) else "budgetMax"
    else:
        param = next((name for name in AREAS if name in label.tags), None) or area_of(active)
    cited = [term, label] if label and label.has(tags("cheaper larger")) else [term]
    if param not in active:
        draft.ask(param, *cited)
    elif param not in draft.values:
        draft.state(param, round(active_figure(active, param) * factor, 2), "step", *cited)


def area_of(active: Json) -> str:
    """The area that "más grande" is about."""
    usual = "landArea" if active.get("propertyType") == "land" else "constructionArea"
    return next((name for name in (usual, *AREAS) if name in active), usual)
