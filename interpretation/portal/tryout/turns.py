"""A turn is what was said and chosen, and the portal that the page pretends to be."""

from typing import NamedTuple

from django.core.exceptions import ValidationError

from interpretation.contract.params import CRITERIA_PARAMS
from interpretation.contract.refinement import resolve_refined_criteria
from interpretation.portal import services
from interpretation.portal.tryout.labels import value_label
from interpretation.realestate.replies import bounds_on_the_budget, read_reply
from plano.api.json_values import Json


class Played(NamedTuple):
    turn: Json
    result: Json
    problem: str = ""
    """Why an answer was not taken, so that the question stands."""

    @property
    def criteria(self) -> Json:
        """The search that is active afterwards."""
        match self.result["status"], self.result["intent"]:
            case "recognized", "discover.search":
                params = self.result["params"]
                return {name: entry["value"] for name, entry in params.items() if name in CRITERIA_PARAMS}
            case "recognized", "discover.refine":
                return resolve_refined_criteria(self.result)
        return self.turn["criteria"]


def input_of(turn: Json) -> Json:
    context: Json = {
        "surface": "conversation",
        "conversationId": "conversacion-de-ejemplo",
        "visibleResults": {"count": turn["visible"] or 0},
    }
    if turn["criteria"]:
        kind = {"kind": "saved", "requirementId": "busqueda-de-ejemplo"} if turn["saved"] else {"kind": "temporary"}
        context["activeSearch"] = kind | {"criteria": turn["criteria"]}
    if turn["profile"]:
        context["locationDefaults"] = {"profile": {"locationQuery": turn["profile"]}}
    selections = {"controlSelections": turn["selections"]} if turn["selections"] else {}
    return {"text": turn["text"], "locale": "es-MX", "context": context, **selections}


def play(turn: Json, problem: str = "") -> Played:
    return Played(turn, services.interpret(input_of(turn), intent=turn.get("intent")), problem)


def answered(asked: Json, selections: list[Json], intent: str | None = None) -> Json:
    """The turn that raised a question, with the answer in it."""
    by_param = {each["param"]: each | {"selectionId": each["param"]} for each in [*asked["selections"], *selections]}
    return asked | {"selections": list(by_param.values()), "intent": intent or asked.get("intent")}


def check_bounds(value: float, bounds: Json) -> None:
    if "below" in bounds and value >= bounds["below"]:
        raise ValidationError(f"Pediste algo más barato: escribe menos de {value_label('budgetMax', bounds['below'])}.")
    if "above" in bounds and value <= bounds["above"]:
        raise ValidationError(f"Pediste subirlo: escribe más de {value_label('budgetMax', bounds['above'])}.")


def say(turn: Json, asking: Json) -> Played:
    """A text that answers the open question completes the turn that raised it. Any other is a turn of its own."""
    lexicon = services.property_lexicon()
    if not asking or not (reply := read_reply(asking["result"], turn["text"], lexicon)):
        return play(turn)
    try:
        for selection in reply.selections:
            if selection["param"] == "budgetMax":
                check_bounds(selection["value"], bounds_on_the_budget(asking["result"], lexicon))
    except ValidationError as error:
        return Played(asking["turn"], asking["result"], error.messages[0])
    played = play(answered(asking["turn"], reply.selections, reply.intent))
    if reply.says_more and played.result["status"] == "recognized" and played.criteria != played.turn["criteria"]:
        return play(turn | {"criteria": played.criteria})
    return played
