"""The things of the portal that a person points at: a result by its position, a draft or a search by its name."""

from itertools import takewhile

from interpretation.realestate.criteria.draft import Draft
from interpretation.realestate.parse.alternatives import choose
from interpretation.realestate.parse.terms import Parse, Term, tags
from plano.api.json_values import Json

LONGEST_TITLE = 10

_NAMED = (
    "discover.save",
    "discover.select_existing",
    "discover.recover",
    "publish.continue",
    "discover.allow_recommendations",
)


def read_position(draft: Draft, parse: Parse, context: Json) -> None:
    count = int(context.get("visibleResults", {}).get("count", 0))
    terms = parse.wanted(tags("position"))

    def position(term: Term) -> int:
        return term.value if term.value > 0 else count + 1 + term.value

    visible = [term for term in choose(terms, position) if 1 <= position(term) <= count] if terms else []
    draft.read.update(terms)
    if len(visible) > 1:
        draft.doubt([("listingReference", {"position": position(term)}) for term in visible], *visible)
    elif visible:
        draft.state("listingReference", {"position": position(visible[0])}, "ordinal", visible[0])


def read_title(draft: Draft, parse: Parse, intent: str) -> None:
    """Reads the name of a search or draft: in quotes, or after "que se llama" or "guárdala como"."""
    if intent not in _NAMED:
        return
    quotes = parse.having(tags("quote"))
    if len(quotes) > 1:
        title = [term for term in parse.terms if quotes[0].start < term.start < quotes[1].start]
    else:
        cues = [term for term in parse.terms if "named" in term.tags or (term.word == "como" and "save" in parse.tags)]
        title = list(cues[-1].following(LONGEST_TITLE)) if cues else _capitalised_name(parse)
        while title and title[-1].has(tags("light connector")):
            title.pop()
    if title and (name := parse.text[title[0].start : title[-1].end]).strip():
        draft.state("titleQuery", name, "title", *title)


def _capitalised_name(parse: Parse) -> list[Term]:
    """The capitalised words after the thing that they name: "mi borrador Casa Azul"."""
    for thing in parse.having(tags("intent search conversation ad"))[-1:]:
        if parse.typed(thing).islower():
            return list(takewhile(lambda term: parse.typed(term)[0].isupper(), thing.following(LONGEST_TITLE)))
    return []
