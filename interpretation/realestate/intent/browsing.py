"""What is asked of the list of results: more of them, or what the portal cannot do (to sort, compare or undo)."""

from interpretation.realestate.intent.requests import Request
from interpretation.realestate.intent_ids import MATCHES, OUT_OF_SCOPE
from interpretation.realestate.parse.attachment import is_foreign
from interpretation.realestate.parse.nouns import NOUNS
from interpretation.realestate.parse.terms import BREAKS, DETERMINERS, Mood, Parse, Term, tags
from plano.api.json_values import Json

LONGEST_REQUEST = 16

_UNSERVED = tags("arrange compare undo")
_MORE = tags("more others")
_RESULTS = tags("ad proposals list") | {MATCHES}
_HANDLED = _RESULTS | tags("position number price size cheaper larger search filter last earlier change")
_ASKING = tags("see exists want seek send use resume")
_BESIDE_MORE = _MORE | _RESULTS | _ASKING | DETERMINERS | tags("light that of to similar question correction go")
_AFTER_OTHERS = BREAKS | _RESULTS | tags("more similar that exists light")


def find_browsing(parse: Parse, context: Json) -> list[Request]:
    if parse.is_description:
        return []
    unserved: list[list[Term]] = []
    for key in parse.wanted(_UNSERVED | {"go"}):
        is_new = not unserved or key.start > unserved[-1][-1].start
        if is_new and (_goes_back(key) if "go" in key.tags else _is_said_of_the_results(key)):
            unserved.append(_request_around(key))
    requests = [Request(OUT_OF_SCOPE, terms) for terms in unserved if not any(map(_is_another_thing, terms))]
    if not requests and (
        more := next((key for key in parse.wanted(_MORE) if _asks_for_more(key, parse, context)), None)
    ):
        requests.append(Request(MATCHES, _request_around(more)))
    return requests


def _goes_back(verb: Term) -> bool:
    """Whether a verb asks for an earlier value, which no input holds: "regresa al presupuesto anterior"."""
    criterion = verb.ahead(DETERMINERS | {"to"}, 2)
    return "criterion" in criterion.tags and "earlier" in criterion.after.tags


def _is_said_of_the_results(key: Term) -> bool:
    """Whether a verb of sorting or comparing is about the results, as it is not in "ordena una pizza"."""
    if "modifier" in key.tags:
        return True
    thing = key.ahead(DETERMINERS | tags("light between"), 3)
    is_a_list = thing.has(NOUNS) and thing.word.endswith("s")
    return is_a_list or thing.has(BREAKS | _HANDLED | _UNSERVED | tags("around of that"))


def _is_another_thing(term: Term) -> bool:
    """Whether a word shows a request to be about something else. What to sort or compare by may be anything."""
    leads_to_it = any(each.has(tags("around position")) for each in term.preceding(4))
    return "otherTopic" in term.tags or (is_foreign(term) and "located" not in term.tags and not leads_to_it)


def _request_around(key: Term) -> list[Term]:
    """The clause of a request's key word, which runs on over the "y" of "el 1 y el 3"."""
    terms = [key]
    for term in key.preceding(LONGEST_REQUEST):
        if not term.has(_BESIDE_MORE | tags("position")):
            break
        terms.insert(0, term)
    term = key.after
    while len(terms) < LONGEST_REQUEST and (not term.has(BREAKS | tags("and")) or _links_results(term)):
        terms.append(term)
        term = term.after
    return terms


def _links_results(link: Term) -> bool:
    result = link.ahead(tags("definite"), 1)
    return "stop" not in link.tags and ("position" in result.tags or result.has(tags("number ordinal last")))


def _asks_for_more(key: Term, parse: Parse, context: Json) -> bool:
    """Whether a clause asks for more results and the text names no criterion: "muéstrame más", "¿hay otras?"."""
    clause = [*key.preceding(LONGEST_REQUEST), key, *key.following(LONGEST_REQUEST)]
    active = context.get("activeSearch", {}).get("criteria", {})
    sought = [term for term in clause if _is_what_is_sought(term, active)]
    is_the_next_thing = key.before.word == "el" and "light" in key.after.tags  # "el siguiente paso"
    is_an_adjective = "others" in key.tags and key.after not in sought and not key.after.has(_AFTER_OTHERS)
    if (
        is_an_adjective
        or is_the_next_thing
        or any(not term.has(_BESIDE_MORE) and term not in sought for term in clause)
    ):
        return False
    if any("tells" in term.tags for term in clause) and not any(term.has(_RESULTS) for term in clause):
        return False
    criteria = NOUNS | tags("operationType located count area amount number desiredAmenities pets criterion")
    elsewhere = [term for term in parse.having(criteria | tags("cheaper larger otherTopic")) if term not in clause]
    if elsewhere or any(term.mood is not Mood.WANTED for term in clause):
        return False
    is_on_screen = "activeSearch" in context or "visibleResults" in context
    is_alone = all(term in clause or term.has(BREAKS | tags("and light")) for term in parse.terms)
    asks = any(term.has(_RESULTS | tags("see")) for term in clause)
    return asks or (is_on_screen and (is_alone or any(term.has(_ASKING) for term in clause)))


def _is_what_is_sought(term: Term, active: Json) -> bool:
    return any(kind in term.entries and term.entries[kind].value == active.get(kind) for kind in NOUNS)
