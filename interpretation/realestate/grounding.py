"""A true span does not prove its value: a model can cite "2 recámaras" for 5. This reads each cited span again.

A span whose words the lexicon does not know contradicts nothing, since another interpreter may know more of them.
"""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from interpretation.contract.domain import SUBTYPE_OF_ENTITY
from interpretation.contract.faults import Fault
from interpretation.contract.json_values import Json
from interpretation.contract.params import PHYSICAL_PARAMS
from interpretation.contract.refinement import active_criteria
from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.areas import HECTARE
from interpretation.realestate.draft import active_figure
from interpretation.realestate.heads import keep_open_alternatives
from interpretation.realestate.parse import parse_text
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.sizes import COUNTS
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags
from interpretation.realestate.requests import REFINE
from interpretation.realestate.tally import tally
from interpretation.text.phrases import phrase_key

MESSAGES = {
    "span_contradicts_value": "El fragmento «{matched}» dice otro valor.",
    "span_lacks_value": "El fragmento «{matched}» no dice este valor.",
    "span_is_negated": "El texto niega o retira lo que dice «{matched}».",
}
_AMOUNTS = ("budgetMin", "budgetMax", "priceAmount")
_OPPOSITE_BOUNDS = {"budgetMin": ("at_most", "under"), "budgetMax": ("at_least", "over")}
_DENIED = (Mood.REFUSED, Mood.DROPPED)


def check_grounding(result: Json, lexicon: Lexicon) -> list[Fault]:
    """The values of a valid result that their own spans do not bear out."""
    parse = parse_text(result["input"]["text"], lexicon)
    if result["intent"] != REFINE:
        keep_open_alternatives(parse)
    context = result["input"]["context"]
    faults: list[Fault] = []
    for path, claim in _claims(result):
        source = claim["source"]
        if source["kind"] == "text" and "value" in claim:
            span = source["span"]
            cited = [term for term in parse.terms if term.start < span["end"] and term.end > span["start"]]
            if not _is_a_tally(claim, parse) and (code := _judge(claim, cited, context)):
                message = MESSAGES[code].format(matched=source["matched"])
                faults.append({"path": f"{path}.value", "code": code, "message": message})
    return faults


def _claims(result: Json) -> Iterator[tuple[str, Json]]:
    for param, entry in result["params"].items():
        yield f"params.{param}", {"op": "set", "param": param, **entry}
    for index, change in enumerate(result.get("changes", ())):
        yield f"changes[{index}]", change


def _is_a_tally(claim: Json, parse: Parse) -> bool:
    """Whether the value is what the rooms of a listing add up to, floor by floor."""
    added = tally(parse, claim["param"]) if claim["param"] in COUNTS else None
    if not (added and added.terms):
        return False
    span = claim["source"]["span"]
    is_cited = all(span["start"] <= term.start and term.end <= span["end"] for term in added.terms)
    return is_cited and claim["value"] == added.rooms // 1


def _judge(claim: Json, cited: list[Term], context: Json) -> str | None:
    param, value = claim["param"], claim["value"]
    if param in ("locationQuery", "titleQuery"):
        return _judge_name(value, claim["source"]["matched"], cited if param == "locationQuery" else [])
    values = [value]
    if param == "desiredAmenities" and claim["op"] == "set":
        values = [each for each in value if each not in active_criteria(context).get(param, ())]
    readings = [(term, _readings(term, param, context)) for term in cited]
    for each in values:
        bearers = [term for term, said in readings if _comparable(each) in said]
        if not bearers:
            if any(said for _, said in readings) and param != "desiredAmenities":
                return "span_contradicts_value"
            is_a_figure = param in (*PHYSICAL_PARAMS, *_AMOUNTS)
            if is_a_figure or not any(map(_is_unknown, cited)):
                return "span_lacks_value"
        elif claim["op"] == "set" and each is not False and all(term.mood in _DENIED for term in bearers):
            return "span_is_negated"
    return None


def _is_unknown(term: Term) -> bool:
    return "unknown" in term.tags or ("located" in term.tags and term.rank < KNOWN)


def _judge_name(name: str, matched: str, cited: list[Term]) -> str | None:
    if " ".join(phrase_key(name)) not in " ".join(phrase_key(matched)):
        return "span_lacks_value"
    places = [term for term in cited if "located" in term.tags]
    return "span_is_negated" if places and all(term.mood in _DENIED for term in places) else None


def _comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return value["position"]
    return round(float(value), 2) if type(value) in (int, float, Decimal) and value < 1e30 else value


def _readings(term: Term, param: str, context: Json) -> set[Any]:
    """Every value that the term can give this param."""
    if param in (*PHYSICAL_PARAMS, *_AMOUNTS):
        figures = _figures(term, param)
        if "activeSearch" in context:
            figures |= _against(active_figure(active_criteria(context), param), figures, term)
        return set(map(_comparable, figures))
    if param == "listingReference":
        count = context.get("visibleResults", {}).get("count", 0)
        position = term.value if "position" in term.tags else term.quantity and int(term.quantity.value)
        return {position if position > 0 else count + 1 + position} if position else set()
    if param in ("hasPets", "petFriendlyRequired"):
        return {term.mood not in _DENIED, True} if "pets" in term.tags else set()
    return _names(term, param.replace("price", "budget"))


def _names(term: Term, kind: str) -> set[str]:
    said = {term.entries[kind].value} if kind in term.entries and "located" not in term.tags else set()
    if "area" in term.tags and term.quantity and term.quantity.factor == HECTARE:
        return {"entityType": {"property"}, "propertyType": {"land"}}.get(kind, set())
    entities = {entity for entity, subtype in SUBTYPE_OF_ENTITY.items() if subtype in term.tags}
    if "entityType" in term.tags:
        entities.add(term.entries["entityType"].value)
    if kind == "entityType":
        return said | entities | ({"property"} if "operationType" in term.tags else set())
    if kind == "operationType":
        return said | {f"{entity}_{side}" for entity in entities - {"property"} for side in ("offer", "request")}
    if kind == "budgetPeriodicity" and term.period:
        return {term.period.entries[kind].value}
    if kind == "budgetCurrency" and term.quantity and term.quantity.currency not in (None, "$"):
        return {term.quantity.currency}
    return said | ({"covered_parking"} if kind == "desiredAmenities" and "covered" in term.tags else set())


def _figures(term: Term, param: str) -> set[Decimal]:
    low = term.value if isinstance(term.value, Decimal) else term.quantity.value if term.quantity else None
    if low is None:
        return set()
    if param in _AMOUNTS:
        if term.has(tags("count area")):
            return set()
        if term.high:
            return (
                {low} if param == "budgetMin" else {term.high.value} if param == "budgetMax" else {low, term.high.value}
            )
        return set() if term.bound in _OPPOSITE_BOUNDS.get(param, ()) else {low}
    if param == "halfBathrooms" and term.param in ("bathrooms", None) and low % 1:
        return {Decimal(1)}
    if "amount" in term.tags or term.param not in (param, None):
        return set()
    return {low} if param.endswith("Area") else {low // 1}


def _against(active: Decimal, figures: set[Decimal], term: Term) -> set[Decimal]:
    """In a refinement a figure may be a step ("súbele 2 mil") or leave its multiplier unsaid ("súbele a 20")."""
    around = {*term.tags, *term.after.tags}.union(*(each.tags for each in term.preceding(4)))
    steps = [1] * (not around.isdisjoint({"raise", "more", "another"})) + [-1] * (
        not around.isdisjoint({"lower", "fewer"})
    )
    scales = (1000, 1_000_000) if "number" in term.tags else ()
    stepped = {max(active + step * figure, Decimal(0)) for figure in figures for step in steps}
    return stepped | {figure * scale for figure in figures for scale in scales}
