"""A true span does not prove its value: a model can cite "2 recámaras" for 5. This reads each cited span again.

A span whose words the lexicon does not know contradicts nothing, since another interpreter may know more of them.
"""

from collections.abc import Iterator
from typing import Any

from interpretation.contract.params import BUDGET_PARAMS, DOMAIN_PARAMS, LOCATION_PARAMS
from interpretation.contract.refinement import active_criteria
from interpretation.contract.rules.review import Claim
from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.criteria.withdrawals import withdrawn
from interpretation.realestate.grounding.possible_values import DENIED, FIGURES, comparable, values_borne
from interpretation.realestate.interpreter import interpret_parse
from interpretation.realestate.parse import parse_text
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import NOUNS
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import Mood, Term, tags
from interpretation.text.phrases import phrase_key
from plano.api.faults import Fault
from plano.api.json_values import Json

CONTRADICTS, LACKS, NEGATED = "span_contradicts_value", "span_lacks_value", "span_is_negated"
KEPT, ELSEWHERE = "nothing_withdraws", "context_is_another_value"
MESSAGES = {
    CONTRADICTS: "El fragmento «{matched}» dice otro valor.",
    LACKS: "El fragmento «{matched}» no dice este valor.",
    NEGATED: "El texto niega o retira lo que dice «{matched}».",
    KEPT: "Nada de lo citado retira este criterio.",
    ELSEWHERE: "Lo que se cita del contexto es otro dato.",
}


def check_grounding(result: Json, lexicon: Lexicon) -> list[Fault]:
    """What a valid result claims and its own evidence does not bear out."""
    claims = list(claims_of(result))
    if not claims:
        return []
    judge = _Judge(result, claims, lexicon)
    return [
        {"path": claim.path, "code": code, "message": MESSAGES[code].format(matched=claim.source.get("matched"))}
        for claim in claims
        if (code := judge.fault_of(claim))
    ]


def claims_of(result: Json) -> Iterator[Claim]:
    """Each param, change and option of an ambiguity in a valid result."""
    for param, entry in result["params"].items():
        yield Claim(f"params.{param}.value", "set", param, entry["value"], entry["source"])
    for index, change in enumerate(result.get("changes", ())):
        path = f"changes[{index}]" + (".value" if "value" in change else "")
        yield Claim(path, change["op"], change["param"], change.get("value"), change["source"])
    for index, doubt in enumerate(result.get("ambiguities", ())):
        for at, option in enumerate(doubt["options"]):
            path = f"ambiguities[{index}].options[{at}].value"
            yield Claim(path, "option", option["param"], option["value"], {"kind": "text", **doubt})


class _Judge:
    """Checks one result's claims.

    Where our own interpreter cites the same words for a param, it goes by that reading.
    """

    def __init__(self, result: Json, claims: list[Claim], lexicon: Lexicon) -> None:
        given = result["input"]
        self.claims, self.context, self.active = claims, given["context"], active_criteria(given["context"])
        self.has_selections = bool(given.get("controlSelections"))
        self.parse = parse_text(given["text"], lexicon)
        self.ours = list(claims_of(interpret_parse(self.parse, given, result["intent"])))

    def fault_of(self, claim: Claim) -> str | None:
        if claim.source["kind"] == "control":
            return None
        if claim.source["kind"] == "context":
            return self._fault_in_context(claim)
        cited = [term for term in self.parse.terms if claim.overlaps(term.start, term.end)]
        if claim.op in ("clear", "remove"):
            return self._fault_in_withdrawal(claim, cited)
        if claim.op == "option" and claim.value == self.active.get(claim.param):
            return None
        if claim.param in ("locationQuery", "titleQuery"):
            return self._fault_in_name(claim, cited)
        if claim.param == "desiredAmenities":
            return self._fault_in_amenities(claim, cited)
        return self._fault_in_value(claim, claim.value, cited)

    def _our(self, param: str, *ops: str) -> list[Claim]:
        return [each for each in self.ours if each.param == param and each.op in ops]

    def _fault_in_context(self, claim: Claim) -> str | None:
        """Requires a value from the context to be cited under its own name: two bathrooms prove no two bedrooms."""
        if claim.op != "set":
            return None if self.has_selections or self._is_withdrawn_by_us(claim.param, claim.value) else KEPT
        is_named = claim.source["path"].rpartition(".")[2] == claim.param or claim.param == "requirementReference"
        return None if is_named else ELSEWHERE

    def _is_withdrawn_by_us(self, param: str, value: Any) -> bool:
        return any(each.value in (value, None) for each in self._our(param, "clear", "remove"))

    def _fault_in_withdrawal(self, claim: Claim, cited: list[Term]) -> str | None:
        for ours in self._our(claim.param, "clear", "remove"):
            if ours.value in (claim.value, None) and ("span" not in ours.source or _share_words(ours, claim)):
                return None
        for term in cited:
            entry = term.entries.get("desiredAmenities")
            names_it = claim.param in withdrawn(term, self.active) or (entry and entry.value == claim.value)
            if names_it and term.mood in DENIED:
                return None
        is_pushed_out = any(self._pushes_out(other, claim) for other in self.claims if _share_words(other, claim))
        is_said_elsewhere = self._is_withdrawn_by_us(claim.param, claim.value)
        return None if is_pushed_out or (_has_unknown_words(cited) and not is_said_elsewhere) else KEPT

    def _pushes_out(self, cause: Claim, claim: Claim) -> bool:
        """Whether one claim excuses clearing another. A new type or operation may clear much, but never the place."""
        if cause.op != "set" or cause.value == self.active.get(cause.param):
            return False
        if cause.param in LOCATION_PARAMS or claim.param in LOCATION_PARAMS:
            return cause.param in LOCATION_PARAMS and claim.param in LOCATION_PARAMS
        is_a_switch = cause.param in DOMAIN_PARAMS and cause.param in self.active
        return is_a_switch and (cause.param == "operationType") == (claim.param in BUDGET_PARAMS)

    def _fault_in_name(self, claim: Claim, cited: list[Term]) -> str | None:
        if f" {' '.join(phrase_key(claim.value))} " not in f" {' '.join(phrase_key(claim.source['matched']))} ":
            return LACKS
        if claim.param == "titleQuery" or any(each.value == claim.value for each in self._our(claim.param, claim.op)):
            return None
        words = set(phrase_key(claim.value))
        named = [term for term in cited if not words.isdisjoint(phrase_key(self.parse.typed(term)))]
        places = [term for term in named if "located" in term.tags]
        if places:
            return self._fault_in_mood(claim, places)
        may_be_a_name = any(term.has(tags("unknown placeWord place nearby otherTopic quality")) for term in named)
        return None if may_be_a_name or claim.value[0].isupper() else LACKS

    def _fault_in_amenities(self, claim: Claim, cited: list[Term]) -> str | None:
        """Requires a new list to keep the old amenities that are not withdrawn, and to have words for each new one."""
        old = self.active.get(claim.param, []) if any(each.path.startswith("changes") for each in self.claims) else []
        removed = [each.value for each in self.claims if each.op == "remove"]
        for amenity in old if claim.op == "set" else ():
            if amenity not in (*claim.value, *removed) and not self._is_withdrawn_by_us(claim.param, amenity):
                return KEPT
        new = [amenity for amenity in claim.value if amenity not in self.active.get(claim.param, ())]
        if not new and not any("desiredAmenities" in term.tags for term in cited) and not _has_unknown_words(cited):
            return LACKS
        return next(filter(None, (self._fault_in_value(claim, amenity, cited) for amenity in new)), None)

    def _fault_in_value(self, claim: Claim, value: Any, cited: list[Term]) -> str | None:
        is_a_list = claim.param == "desiredAmenities"
        ours = self._our(claim.param, "set", "option")
        agreeing = [each for each in ours if (value in each.value if is_a_list else _same(each.value, value))]
        readings = [(term, values_borne(term, claim.param, self.context)) for term in cited]
        bearers = [term for term, borne in readings if comparable(value) in borne]
        if claim.param == "entityType" and any(self._cites_a_noun(each) for each in agreeing):
            bearers = [term for term in bearers if "operationType" not in term.tags or term.has(NOUNS)]
        figures = [term for term in cited if term.quantity or term.has(tags("count double half indefinite"))]
        for each in agreeing if bearers or claim.param in FIGURES else ():
            if any(each.overlaps(term.start, term.end) for term in bearers or figures):
                return None
        if bearers:
            return self._fault_in_mood(claim, bearers, is_refused=value is False)
        if not is_a_list and any(borne - {comparable(value)} for _, borne in readings):
            return CONTRADICTS
        # Unknown words may say it, unless it is a figure, or the known words beside them already account for it.
        is_accounted_for = bool(agreeing) or (not is_a_list and any(each.op == "set" for each in ours))
        return LACKS if claim.param in FIGURES or is_accounted_for or not _has_unknown_words(cited) else None

    def _cites_a_noun(self, claim: Claim) -> bool:
        """Whether a claim's span holds a noun for a type.

        "Renta" is evidence of the entity only where there is none.
        """
        return any(claim.overlaps(term.start, term.end) for term in self.parse.having(NOUNS))

    def _fault_in_mood(self, claim: Claim, bearers: list[Term], is_refused: bool = False) -> str | None:
        """For words that can bear the value: the fault, if the sentence denies or corrects it or makes it a step."""
        if not is_refused and all(term.mood in DENIED for term in bearers):
            return NEGATED
        for ours in self._our(claim.param, "set") if claim.param != "desiredAmenities" else ():
            taken = [term for term in self.parse.terms if ours.overlaps(term.start, term.end)]
            if claim.op != "set" or _same(ours.value, claim.value) or not taken:
                continue
            if claim.param in FIGURES and all(term in taken for term in bearers) and not bearers[0].high:
                return CONTRADICTS
            is_taken_back = is_corrected(taken[0]) and all(term.start < taken[0].start for term in bearers)
            if is_taken_back or all(term.mood is Mood.ASIDE for term in bearers):
                return NEGATED
        return None


def _same(one: Any, other: Any) -> bool:
    return comparable(one) == comparable(other)


def _share_words(one: Claim, other: Claim) -> bool:
    return "span" in one.source and other.overlaps(one.source["span"]["start"], one.source["span"]["end"])


def _has_unknown_words(cited: list[Term]) -> bool:
    return any("unknown" in term.tags or ("located" in term.tags and term.rank < KNOWN) for term in cited)
