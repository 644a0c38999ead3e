"""How many rooms a listing has: the total that it states, or else what its floors add up to.

"Planta baja: recámara con baño. Planta alta: 2 recámaras, cada una con baño" has three bedrooms and three bathrooms.
"""

from bisect import bisect
from decimal import Decimal
from typing import NamedTuple

from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.sizes import SAID
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags

LONGEST_FLOOR = 12
"""In mentions of one kind of room: more are a list of units."""
SUITE_REACH = 9

_TO_A_SUITE = tags("with and demonstrative shared each")
_ANOTHER_ROOM = tags("floor feature stop")


class RoomCount(NamedTuple):
    rooms: Decimal
    terms: list[Term]
    """Empty where the listing names such rooms and does not say how many it has."""


_UNTOLD = RoomCount(Decimal(0), [])


def count_rooms(parse: Parse, param: str) -> RoomCount | None:
    """A listing's total of one kind of room. None for other texts, and for a count that is bounded or corrected."""
    if not parse.is_listing:
        return None
    named = [term for term in parse.terms if term.param == param and term.mood is Mood.WANTED]
    if not named or any(map(_is_open, named)):
        return None
    mentions = [term for term in named if _is_counted(term)]
    if fields := [term for term in mentions if "field" in term.tags]:
        return _of(fields[0])
    if param == "parkingSpots":  # a bare "cochera" may hold any number of cars
        return next((_of(term) for term in mentions if term.rank == SAID), _UNTOLD)
    summary, *floors = _by_floor(parse, mentions)
    if total := _stated_total(summary, floors):
        return _of(total)
    parts = [part for floor in _walked_through(summary, floors) for part in _parts(floor, is_whole=not floors)]
    if param == "bathrooms" and _leaves_bedrooms_out(parse, parts):
        return _UNTOLD
    return RoomCount(sum((part.rooms for part in parts), Decimal(0)), [term for part in parts for term in part.terms])


def _is_open(mention: Term) -> bool:
    """Whether a count is a seeker's: bounded, a range or corrected. "Cochera para hasta 4 autos" is a capacity."""
    is_bounded = mention.bound and mention.param != "parkingSpots"
    return mention.rank == SAID and bool(is_bounded or mention.high or is_corrected(mention))


def _of(mention: Term) -> RoomCount:
    return RoomCount(mention.value, [mention])


def _is_counted(mention: Term) -> bool:
    """Whether a room adds to the total. One that may be something else does not, nor does the service bathroom."""
    if "count" not in mention.tags and not _suite_of(mention):
        return False
    link = mention.back(tags("demonstrative light"), 2)
    owner = link.before.entries.get("desiredAmenities")
    is_a_servants = owner is not None and owner.value == "service_room" and "with" in link.tags
    is_either = any(
        "or" in conjunction.tags and "desiredAmenities" in other.tags
        for conjunction, other in ((mention.before, mention.before.before), (mention.after, mention.after.after))
    )
    is_a_possibility = mention.value == 1 and any("could_be" in term.tags for term in mention.preceding(5))
    return not (is_a_servants or is_either or is_a_possibility or _is_each_bedroom(mention))


def _is_each_bedroom(term: Term) -> bool:
    return term.param == "bedrooms" and "each" in term.before.tags


def _by_floor(parse: Parse, mentions: list[Term]) -> list[list[Term]]:
    """The mentions before any heading, then those of each floor that has some."""
    headings = [term.start for term in parse.having(tags("floor")) if _opens_a_floor(term)]
    floors: dict[int, list[Term]] = {0: []}
    for mention in mentions:
        floors.setdefault(bisect(headings, mention.start), []).append(mention)
    return list(floors.values())


def _opens_a_floor(term: Term) -> bool:
    """Whether a floor's name is a heading, as in "En planta alta, 2 recámaras" and not "recámara en planta baja"."""
    if "colon" in term.after.tags or not term.before.has(tags("in of definite count")):
        return True
    return term.back(tags("in definite light"), 3).has(tags("stop pause colon and with"))


def _stated_total(summary: list[Term], floors: list[list[Term]]) -> Term | None:
    for at, mention in enumerate(summary):
        if _is_a_total(mention):
            return None if any("main" in each.tags for each in summary[:at]) else mention
    # "1 recámara" is all there are, unless the listing goes on to others.
    if not summary or floors or any(map(_is_one_more, summary[1:])):
        return None
    return summary[0] if summary[0].word == "1" and summary[0].rank == SAID else None


def _is_a_total(mention: Term) -> bool:
    return "count" in mention.tags and mention.rank == SAID and mention.value > 1 and "secondary" not in mention.tags


def _is_one_more(mention: Term) -> bool:
    return mention.word == "1" or mention.has(tags("secondary another")) or _suite_of(mention) is not None


def _walked_through(summary: list[Term], floors: list[list[Term]]) -> list[list[Term]]:
    """The groups of rooms to add up: the floors, with what precedes them only if it is a floor with no heading."""
    return floors if len(floors) > 1 or (floors and _is_repeated(summary, floors[0])) else [summary, *floors]


def _is_repeated(summary: list[Term], floor: list[Term]) -> bool:
    return floor[0].param == "halfBathrooms" or any("main" in each.tags for each in summary)


def _parts(floor: list[Term], is_whole: bool) -> list[RoomCount]:
    """The counts that make up one floor.

    "Recámara principal" is one more before "3 recámaras", and one of them after.
    """
    for at, mention in enumerate(floor):
        if _is_a_total(mention):
            return [*map(_of, [each for each in floor[:at] if "main" in each.tags][:1]), _of(mention)]
    if len(floor) >= LONGEST_FLOOR:
        return []
    if floor and floor[0].param == "bathrooms":
        return _bathrooms(floor)
    if floor and floor[0].param == "halfBathrooms":  # with no floors, a second mention is the same one
        return [_half_bathrooms(mention) for mention in (floor[:1] if is_whole else floor)]
    mains = [each for each in floor if "main" in each.tags]
    return [_of(each) for each in floor if each not in mains[1:]]


def _half_bathrooms(mention: Term) -> RoomCount:
    """The half bathrooms that one mention stands for: two in "4 recámaras, 2 con medio baño"."""
    figure = mention.before.before
    if (
        "with" in mention.before.tags
        and "number" in figure.tags
        and figure.quantity
        and _is_a_total(figure.before.before)
    ):
        return RoomCount(min(figure.quantity.value, figure.before.before.value) // 1, [figure, mention])
    return _of(mention)


def _bathrooms(floor: list[Term]) -> list[RoomCount]:
    """The counts of one floor's bathrooms. Once every bedroom has its own, "la principal con baño" adds none."""
    parts: list[RoomCount] = []
    are_all_served = False
    for mention in floor:
        suite = _suite_of(mention)
        if suite and suite.value > 1 and not _is_shared(mention, suite):
            served = _how_many_have_it(mention, suite)
            parts.append(RoomCount(served, [suite, mention]))
            is_the_rest = "secondary" in suite.tags or _is_the_mains(suite)
            are_all_served = served == suite.value and not is_the_rest
        elif not (are_all_served and _is_the_mains(mention)):
            parts.append(_of(mention))
    return parts


def _how_many_have_it(bathroom: Term, suite: Term) -> Decimal:
    """How many bedrooms have their own bathroom: all, unless the text says "4 recámaras, 2 con baño"."""
    figures = (term.quantity.value for term in _between(suite, bathroom) if term.quantity and "number" in term.tags)
    return next((figure for figure in figures if figure < suite.value and not figure % 1), suite.value // 1)


def _between(suite: Term, bathroom: Term) -> list[Term]:
    """The words of the bathroom's own clause that follow the bedrooms."""
    return [term for term in bathroom.preceding(SUITE_REACH) if term.start > suite.start]


def _suite_of(bathroom: Term) -> Term | None:
    """The bedrooms that a bathroom belongs to: "2 recámaras con vestidor y baño", "3 recámaras, cada una con baño"."""
    if bathroom.param != "bathrooms" or not (bathroom.before.has(_TO_A_SUITE) or bathroom.before.word == "propio"):
        return None
    is_of_each = any("each" in term.tags for term in bathroom.preceding(4))
    term = bathroom
    for _ in range(SUITE_REACH * (3 if is_of_each else 1)):
        term = term.before
        if _is_each_bedroom(term):
            continue
        if term.param == "bedrooms":
            return term if "count" in term.tags else None
        if term.param or term.has(tags("stop") if is_of_each else _ANOTHER_ROOM):
            break
    return None


def _is_shared(bathroom: Term, suite: Term) -> bool:
    """Whether several bedrooms have one bathroom in all: "que comparten baño", "la principal con baño"."""
    between = _between(suite, bathroom)
    if any("shared" in term.tags for term in (*between, bathroom, bathroom.after)) or _is_the_mains(bathroom):
        return True
    if any("each" in term.tags for term in (*between, bathroom.after)):
        return False
    is_of_one = bathroom.rank == SAID or any(term.word == "una" for term in between)
    return is_of_one or not any("with" in term.tags for term in between)


def _is_the_mains(bathroom: Term) -> bool:
    return any("main" in term.tags for term in bathroom.preceding(5) if term.param != "bathrooms")


def _leaves_bedrooms_out(parse: Parse, parts: list[RoomCount]) -> bool:
    """Whether the only bathroom named is the main bedroom's among several, so that there must be more."""
    if len(parts) != 1 or parts[0].rooms > 1 or not _is_the_mains(parts[0].terms[0]):
        return False
    return any(term.param == "bedrooms" and term.value > 1 for term in parse.having(tags("count")))
