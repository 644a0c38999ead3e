"""Every value shows where it came from, and that place really holds it."""

from collections.abc import Iterator
from typing import Any

from interpretation.contract.actions import has_saved_search
from interpretation.contract.params import LOCATION_PARAMS, PARAM_SPECS
from interpretation.contract.rules.review import CONTEXT, SELECTIONS, Claim, Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault
from plano.api.json_values import Json, same


@rule("input.text")
def fragments_quote_the_text(review: Review) -> Iterator[Fault]:
    text = review.result["input"]["text"]
    cited = [(f"{claim.path}.source", claim.source) for claim in review.claims if claim.source["kind"] == "text"]
    for path, fragment in cited + review.items("ambiguities") + review.items("unparsed"):
        start, end = int(fragment["span"]["start"]), int(fragment["span"]["end"])
        if not start < end <= len(text):
            yield breach(f"{path}.span", "invalid_span")
        elif text[start:end] != fragment["matched"]:
            yield breach(f"{path}.matched", "matched_mismatch")


@rule()
def ids_and_zones_never_come_from_text(review: Review) -> Iterator[Fault]:
    for claim in review.claims:
        if claim.source["kind"] == "text" and not PARAM_SPECS[claim.param].from_text:
            yield breach(f"{claim.path}.source", "source_not_allowed")
    for path, option in review.options():
        if not PARAM_SPECS[option["param"]].from_text:
            yield breach(f"{path}.param", "source_not_allowed")


@rule(CONTEXT, about="context")
def context_holds_what_is_cited(review: Review) -> Iterator[Fault]:
    for claim in review.claims:
        if claim.source["kind"] == "context" and (code := _context_fault(claim, review.context)):
            yield breach(f"{claim.path}.source", code)


def _context_fault(claim: Claim, context: Json) -> str | None:
    path = claim.source.get("path")
    if path is None and claim.op != "clear":
        return "context_path_required"
    evidence = _look_up(context, claim.source["ref"], path)
    if evidence is None:
        return "context_not_found"
    if claim.op == "clear":
        return None
    if claim.param == "requirementReference":
        return None if evidence == claim.value["requirementId"] else "context_value_mismatch"
    if not _supports(evidence, claim):
        return "context_value_mismatch"
    # An equal string under another name proves no id and no place.
    named = claim.param in LOCATION_PARAMS or not PARAM_SPECS[claim.param].from_text
    return "source_not_allowed" if named and claim.param != str(path).rpartition(".")[2] else None


def _look_up(context: Json, ref: str, path: str | None) -> Any:
    found = context.get(ref)
    if ref == "conversation":
        found = {"conversationId": context["conversationId"]} if "conversationId" in context else None
    for key in path.split(".") if path else ():
        found = found.get(key) if isinstance(found, dict) else None
    return found


def _supports(evidence: Any, claim: Claim) -> bool:
    if claim.op == "remove":
        return isinstance(evidence, list) and claim.value in evidence
    return claim.op == "clear" or same(evidence, claim.value)


@rule(SELECTIONS, about="control")
def selections_hold_what_is_cited(review: Review) -> Iterator[Fault]:
    selections = {selection["selectionId"]: selection for selection in review.selections}
    for claim in review.claims:
        if claim.source["kind"] != "control":
            continue
        selection = selections.get(claim.source["selectionId"])
        if selection is None:
            yield breach(f"{claim.path}.source.selectionId", "selection_not_found")
        elif not (
            selection["control"] == claim.source["control"]
            and selection["param"] == claim.param
            and _supports(selection["value"], claim)
        ):
            yield breach(f"{claim.path}.source", "selection_mismatch")


@rule(SELECTIONS)
def controls_beat_text_and_context(review: Review) -> Iterator[Fault]:
    if not review.selections:
        return
    # The reference is left out: only the context may supply it.
    chosen = {each["param"]: each["value"] for each in review.selections if each["param"] != "requirementReference"}
    for claim in review.claims:
        overrides = claim.param in chosen and claim.op == "set" and claim.source["kind"] != "control"
        if overrides and claim.value != chosen[claim.param]:
            yield breach(claim.path, "selection_overridden")


@rule(CONTEXT)
def ordinals_are_visible(review: Review) -> Iterator[Fault]:
    if review.subjects.isdisjoint(("listingReference", "ambiguities")):
        return
    ordinals = [(claim.path, claim.value) for claim in review.claims if claim.param == "listingReference"]
    ordinals += [(path, option["value"]) for path, option in review.options() if option["param"] == "listingReference"]
    for path, ordinal in ordinals:
        if ordinal["position"] > review.context.get("visibleResults", {}).get("count", 0):
            yield breach(f"{path}.value.position", "ordinal_out_of_range")


@rule(CONTEXT, about="requirementReference")
def references_name_the_saved_search(review: Review) -> Iterator[Fault]:
    for claim in review.claims:
        if claim.param != "requirementReference":
            continue
        if not has_saved_search(review.context):
            yield breach(claim.path, "saved_search_required")
        # A text source is refused with the other ids.
        cited = claim.source.get("ref"), claim.source.get("path", "requirementId")
        if claim.source["kind"] != "text" and cited != ("activeSearch", "requirementId"):
            yield breach(f"{claim.path}.source", "source_not_allowed")
