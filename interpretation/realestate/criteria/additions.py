""" "También en la Álamos" and "o casa" add to what is sought, and a search holds one place, type and operation."""

from interpretation.contract.actions import has_saved_search
from interpretation.contract.params import LOCATION_PARAMS
from interpretation.contract.refinement import active_criteria
from interpretation.realestate.criteria.draft import Draft
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.terms import BREAKS, Mood, Parse, Term, tags
from interpretation.text.folding import fold
from plano.api.json_values import Json

REACH = 7

_ON_THE_WAY = tags("in around of to definite indefinite light want seek see exists that zone proposals search buy")
_CLOSES = BREAKS | tags("and light want")


def read_additions(draft: Draft, parse: Parse, active: Json) -> None:
    """Turns an added place, type or operation into a question.

    Several places are zones, which only a map can give. Between two types or operations, the person chooses.
    """
    if any(verb.word.startswith("cambi") for verb in parse.wanted(tags("change"))):
        return
    place = draft.values.get("locationQuery")
    if place and not active.keys().isdisjoint(LOCATION_PARAMS) and _adds_a_place(place.terms[0], parse, active):
        del draft.values["locationQuery"]
        draft.ask("searchZones", *parse.wanted(tags("located")))
    labels = [fold(zone["label"]) for zone in active.get("searchZones", ())]
    for term in parse.having(tags("located")):
        if term.mood in (Mood.REFUSED, Mood.DROPPED) and not place and fold(term.value) in labels:
            draft.cleared.pop("locationQuery", None)
            draft.ask("searchZones", term)  # "ya no en la Roma", of several zones
    for param in ("propertyType", "operationType"):
        new = draft.values.get(param)
        is_of_property = new and param in new.terms[0].entries
        if new and is_of_property and active.get(param, new.value) != new.value and _is_added(new.terms[0]):
            del draft.values[param]
            draft.doubt([(param, active[param]), (param, new.value)], *new.terms)


def _adds_a_place(term: Term, parse: Parse, active: Json) -> bool:
    old = fold(active.get("locationQuery", ""))
    others = [each for each in parse.wanted(tags("located")) if fold(each.value) != old]
    if not others:
        return False
    if len(others) < len(parse.wanted(tags("located"))):  # "en la Narvarte y en la Álamos"
        return "also" in parse.tags or any(each.back(_ON_THE_WAY, 3).has(tags("and or")) for each in others)
    return _is_added(term)


def _is_added(term: Term) -> bool:
    if is_corrected(term):
        return False
    for word in term.preceding(REACH):
        if "also" in word.tags:
            return True
        if "or" in word.tags:
            return word.back(tags("light")).has(BREAKS)
        if "wishes" in word.tags or not (word.has(_ON_THE_WAY) or word.has(tags("propertyType"))):
            break  # "también que sea casa" is one more wish
    cue = next((word for word in term.following(3) if "also" in word.tags or "light" not in word.tags), term)
    return "also" in cue.tags and "change" not in cue.tags and cue.after.has(_CLOSES) and "that" not in cue.after.tags


def keep_the_zones(draft: Draft, context: Json) -> None:
    """Asks for new zones where a saved search that has some is given a place in words.

    A place in words replaces the zones, and a saved search stores zones alone: the write would leave it nowhere.
    """
    active, place = active_criteria(context), draft.values.get("locationQuery")
    if place is None or "searchZones" not in active:
        return
    if "searchZones" in draft.values:
        if has_saved_search(context) and place.terms:
            draft.settle("locationQuery")
    elif fold(place.value) in _names_of_the_place(active):
        draft.settle("locationQuery")
    elif has_saved_search(context):
        draft.ask("searchZones")


def _names_of_the_place(active: Json) -> set[str]:
    """The words for where a search with zones already is. One of several zones is not: naming it drops the others."""
    zones = active["searchZones"]
    return {fold(active.get("locationQuery", "")), *(fold(zone["label"]) for zone in zones if len(zones) == 1)}
