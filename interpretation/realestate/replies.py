"""A question may be answered in words: "depa", after "casa o depa". This turns them into what a control would give."""

from typing import Any, NamedTuple

from interpretation.contract.refinement import active_criteria
from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.criteria import steps
from interpretation.realestate.criteria.draft import Draft
from interpretation.realestate.criteria.leftovers import report_leftovers
from interpretation.realestate.intent_ids import INSPECT, OFFER, REFINE, SEARCH
from interpretation.realestate.parse import parse_text
from interpretation.realestate.parse.terms import Parse, tags
from interpretation.realestate.understanding import understand
from interpretation.text.folding import fold
from plano.api.json_values import Json

_VERBS = {OFFER: tags("offer publish lets"), SEARCH: tags("seek buy"), REFINE: tags("seek buy change")}


class Reply(NamedTuple):
    selections: list[Json]
    """Each with its `control`, `param` and `value`."""
    intent: str | None = None
    says_more: bool = False
    """Whether the words go on to something else: "depa, y con alberca"."""


def read_reply(asking: Json, text: str, lexicon: Lexicon) -> Reply | None:
    """The selections or the intent with which a text answers the result `asking`. None if it answers nothing."""
    context = asking["input"]["context"]
    parse = parse_text(text, lexicon)
    on_its_own = understand(parse, context).intents
    if options := asking.get("intentOptions"):
        chosen = _by_position(options, parse) or _intent_named(options, on_its_own, parse)
        return Reply([], chosen) if chosen else None
    if "anew" in parse.tags or not {SEARCH, REFINE, INSPECT}.issuperset(on_its_own):
        return None
    parse = parse_text(text, lexicon)
    intent = REFINE if asking["intent"] == REFINE else SEARCH
    draft = understand(parse, context, intent).draft
    said = draft.plain_values()
    options = [_option_named(doubt["options"], draft, parse) for doubt in asking.get("ambiguities", ())]
    selections = [{"control": "choice", **option} for option in options if option]
    selections += [each | {"value": said[each["param"]]} for each in asking.get("missing", ()) if each["param"] in said]
    if not selections:
        return None
    answered = {"entityType", *(each["param"] for each in selections)}
    if any(each["param"] not in said for each in selections):  # by its name or its position
        return Reply(selections)
    report_leftovers(draft, parse, [intent])
    return Reply(selections, says_more=bool(draft.unparsed or draft.cleared or draft.removed or said.keys() - answered))


def _intent_named(options: list[str], on_its_own: list[str], parse: Parse) -> str | None:
    """The one option that a reply names. None for a text with particulars of its own, which is a new request."""
    named = [intent for intent in options if intent in on_its_own or parse.wanted(_VERBS.get(intent, tags("")))]
    return named[0] if len(named) == 1 and parse.tags.isdisjoint(tags("located count area amount")) else None


def _option_named(options: list[Json], draft: Draft, parse: Parse) -> Json | None:
    said = draft.plain_values()
    if len({option["param"] for option in options}) > 1:  # "de terreno", of square metres
        named = [option for option in options if parse.wanted(tags(option["param"]))]
    else:
        named = [option for option in options if _is_said(option["value"], said.get(option["param"]))]
    if len(named) == 1:
        return named[0]
    if options[0]["param"] == "listingReference":
        positions = [term.value for term in parse.wanted(tags("position"))]
        return next((option for option in options if [option["value"]["position"]] == positions), None)
    return _by_position(options, parse)


def _is_said(value: Any, said: Any) -> bool:
    return fold(value) == fold(said) if isinstance(value, str) and isinstance(said, str) else value == said


def _by_position(options: list[Any], parse: Parse) -> Any:
    """The option that a reply picks by its place in the list: "la primera", "lo último"."""
    positions = [term.value for term in parse.wanted(tags("position"))]
    if len(positions) != 1 or not 0 < abs(positions[0]) <= len(options):
        return None
    return options[positions[0] - (positions[0] > 0)]


def bounds_on_the_budget(asking: Json, lexicon: Lexicon) -> Json:
    """What the figure asked for must stay `below` or `above`: "más barato" is not answered by a higher one."""
    budget = active_criteria(asking["input"]["context"]).get("budgetMax")
    if budget is None or asking["intent"] != REFINE:
        return {}
    way = steps.way_of_the_budget(parse_text(asking["input"]["text"], lexicon))
    return {"above" if way == steps.UP else "below": budget} if way else {}
