"""True values can still make a wrong search: "depa de hasta 18 mil" with no budget. This finds what was left out.

Another interpreter may read the same words otherwise, ask about them or report them as unparsed. It may not pass over
them in silence.
"""

from collections.abc import Iterator

from interpretation.contract.domain import LISTING_INTENT_OF
from interpretation.contract.params import LOCATION_PARAMS
from interpretation.contract.refinement import active_criteria
from interpretation.contract.rules.review import Claim
from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.grounding.claims import claims_of
from interpretation.realestate.interpreter import interpret_parse
from interpretation.realestate.parse import parse_text
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import Parse, tags
from plano.api.json_values import Json

AMENITIES = "desiredAmenities"


def omitted_params(result: Json, lexicon: Lexicon) -> list[str]:
    """The params that the text plainly states, and that a valid result neither gives nor accounts for."""
    if result["intent"] not in LISTING_INTENT_OF:
        return []
    parse = parse_text(result["input"]["text"], lexicon)
    if parse.is_description:  # We misread a pasted listing too often to hold anyone to our reading.
        return []
    ours = list(_one_by_one(interpret_parse(parse, result["input"], result["intent"])))
    theirs = list(_one_by_one(result))
    subjects = set(map(_subject, ours))
    answered = {*map(_subject, theirs), *(_subject_of(each["param"]) for each in result.get("missing", ()))}
    # A span excuses only as another reading, or else citing the whole text for one value would excuse all the rest.
    other_readings = [claim.source for claim in theirs if _subject(claim) not in subjects or claim.op == "option"]
    places = [claim for claim in theirs if claim.param == "locationQuery" and claim.op == "set"]
    spans = [each["span"] for each in [*other_readings, *result.get("unparsed", ())] if "span" in each]
    active = active_criteria(result["input"]["context"]) if result["intent"] == "discover.refine" else {}
    omitted = [
        claim.param
        for claim in ours
        if _is_stated(claim, ours, parse, active)
        and answered.isdisjoint((_subject(claim), claim.param))
        and not any(claim.overlaps(span["start"], span["end"]) for span in spans)
        and not any(claim.source["matched"] in place.value for place in places)
    ]
    return list(dict.fromkeys(omitted))


def _one_by_one(result: Json) -> Iterator[Claim]:
    """A result's claims, with one for each amenity of a list."""
    for claim in claims_of(result):
        if claim.param == AMENITIES and isinstance(claim.value, list):
            yield from (claim._replace(value=amenity) for amenity in claim.value)
        else:
            yield claim


def _subject(claim: Claim) -> str:
    """What a claim is about: one amenity, the place, or else its param."""
    return claim.value if claim.param == AMENITIES and claim.value else _subject_of(claim.param)


def _subject_of(param: str) -> str:
    return LOCATION_PARAMS[0] if param in LOCATION_PARAMS else param


def _is_stated(claim: Claim, ours: list[Claim], parse: Parse, active: Json) -> bool:
    """Whether a claim of ours is news that the words give outright, and neither a guess nor the consequence of one."""
    if claim.source["kind"] != "text" or claim.op == "option" or claim.param == "entityType":
        return False
    if claim.op != "set":
        span = claim.source["span"]
        return not any(other.op == "set" and other.overlaps(span["start"], span["end"]) for other in ours)
    if claim.param == AMENITIES:
        return claim.value not in active.get(AMENITIES, ())
    if claim.param == "locationQuery":
        names = [term for term in parse.having(tags("located")) if claim.overlaps(term.start, term.end)]
        if any(term.rank < KNOWN for term in names):
            return False
    return claim.value != active.get(claim.param)
