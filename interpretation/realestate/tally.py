"""A listing that gives no total: "Planta baja: recámara con baño. Planta alta: 2 recámaras y un baño"."""

from bisect import bisect

from interpretation.realestate.parse.sizes import SAID
from interpretation.realestate.parse.terms import Parse, Term, tags


def tally(parse: Parse, param: str, mentions: list[Term]) -> list[Term]:
    """The mentions that add up to the total, or none where one of them is the total."""
    if param == "parkingSpots":
        return []
    headings = [term.start for term in parse.having(tags("floor")) if _opens_a_floor(term)]
    floors: dict[int, list[Term]] = {}
    for mention in mentions:
        if not _is_not_counted(mention):
            floors.setdefault(bisect(headings, mention.start), []).append(mention)
    if any("field" in mention.tags for mention in mentions) or any(map(_is_a_total, floors.get(0, [])[:1])):
        return []
    if len(floors) > 1:
        floors.pop(0, None)
    parts = [part for floor in floors.values() for part in _parts(floor)]
    return parts if len(parts) > 1 or (parts and not any(map(_is_a_total, floors.get(0, [])))) else []


def _opens_a_floor(term: Term) -> bool:
    """A heading starts its sentence; "recámara en planta baja" has none."""
    return term.back(tags("in definite light"), 3).has(tags("stop pause colon")) or "colon" in term.after.tags


def _is_a_total(mention: Term) -> bool:
    return mention.rank == SAID and mention.value > 1 and "secondary" not in mention.tags


def _is_not_counted(mention: Term) -> bool:
    """A room that may be something else ("estudio o recámara"), or the bathroom of the service room."""
    owner = mention.before.before.entries.get("desiredAmenities")
    is_a_servants = owner is not None and owner.value == "service_room" and "with" in mention.before.tags
    is_either = any(
        "or" in link.tags and other.has(tags("desiredAmenities"))
        for link, other in ((mention.before, mention.before.before), (mention.after, mention.after.after))
    )
    return is_a_servants or is_either


def _parts(floor: list[Term]) -> list[Term]:
    """After "3 recámaras", "recámara principal" is one of those three; before it, it is one more."""
    for at, mention in enumerate(floor):
        if _is_a_total(mention):
            main = [each for each in floor[:at] if "main" in each.tags][:1]
            return [*main, mention]
    mains = [each for each in floor if "main" in each.tags]
    return [each for each in floor if each not in mains[1:]] if len(floor) < 12 else []
