"""Changes to the active search that give no value ("más barato", "cambia la zona"), and so raise a question."""

from interpretation.realestate.criteria.bare_figures import area_of
from interpretation.realestate.criteria.draft import Draft
from interpretation.realestate.criteria.withdrawals import withdrawn
from interpretation.realestate.parse.attachment import is_foreign
from interpretation.realestate.parse.sizes import AREAS
from interpretation.realestate.parse.terms import Parse, Term, tags
from plano.api.json_values import Json

LONGEST_MOVE = 8
_CHANGES = tags("change raise lower more fewer")
_BESIDE_A_MOVE = tags("raise lower light indefinite more and correction not")


def read_open_changes(draft: Draft, parse: Parse, active: Json) -> None:
    """A change with no figure ("más barato", "cambia la zona") is asked for, never invented."""
    given = {
        *draft.values,
        *draft.cleared,
        *(["desiredAmenities"] if draft.removed else []),
        *(each["param"] for doubt in draft.ambiguities for each in doubt["options"]),
    }
    for term in parse.wanted(tags("cheaper larger criterion")):
        param = None
        if "cheaper" in term.tags:
            if _only_explains(term, given):
                continue
            param = "budgetMax"
        elif "larger" in term.tags:
            param = next((name for name in (*AREAS, "bedrooms") if name in given), area_of(active))
        elif "more" in term.before.tags and term.has(frozenset(AREAS)):  # "con más terreno"
            param = next(name for name in AREAS if name in term.tags)
        elif term not in draft.read and _is_to_change(term):
            param = "budgetMax" if "price" in term.tags else next(iter(withdrawn(term, {})), None)
        if param in given or (param == "budgetMax" and "budgetMin" in draft.values):
            draft.read.add(term)
            draft.settled += [] if "criterion" in term.tags else [(term.start, term.end)]
        elif param:
            draft.ask(param, term)
    moves = [term for term in parse.wanted(tags("raise lower")) if _is_a_bare_move(term, parse)]
    if moves and "budgetMax" in active and given.isdisjoint(("budgetMin", "budgetMax")):
        draft.ask("budgetMax", *moves)


def _only_explains(remark: Term, given: set[str]) -> bool:
    """Whether a word on prices is only the reason for another change: "muy caro, mejor en Tlalpan"."""
    is_a_statement = "complaint" in remark.tags or remark.before.word in ("es", "son", "sale", "salen", "esta", "estan")
    return "budgetMax" not in given and ("operationType" in given or (is_a_statement and bool(given)))


def _is_to_change(criterion: Term) -> bool:
    """Whether a criterion is named in order to change it: "otra zona", "súbele un poco al presupuesto"."""
    verb = criterion.back(tags("light definite indefinite possessive to"))
    return any(each.has(_CHANGES) or each.word in ("otra", "otro") for each in (verb, *criterion.preceding(3)))


def _is_a_bare_move(verb: Term, parse: Parse) -> bool:
    """Whether a verb of raising or lowering has no figure or object anywhere: "no sale nada, súbele tantito"."""
    clause = [*verb.preceding(LONGEST_MOVE), *verb.following(LONGEST_MOVE)]
    return all(term.has(_BESIDE_A_MOVE) or term.word == "algo" for term in clause) and not any(
        term.has(tags("number amount count area otherTopic")) or (is_foreign(term) and "definite" in term.before.tags)
        for term in parse.terms
    )
