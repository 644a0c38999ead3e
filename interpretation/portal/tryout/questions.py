"""The controls that answer a result's ambiguities and missing params."""

from dataclasses import dataclass
from typing import Any

from django.core import signing

from interpretation.contract.params import PARAM_SPECS
from interpretation.portal.tryout.labels import LABELS, value_label
from plano.api.json_values import Json
from plano.api.values import Boolean, Choice, Number

SALT = "portal.tryout"
_BOUNDS = {"below": "Menos de", "above": "Más de"}

# A portal would list the person's own searches, drafts and conversations.
_SAMPLES: dict[str, list[Any]] = {
    "requirementId": ["busqueda-de-ejemplo-1", "busqueda-de-ejemplo-2"],
    "requirementReference": [{"requirementId": "busqueda-de-ejemplo-1"}],
    "listingId": ["anuncio-de-ejemplo-1", "anuncio-de-ejemplo-2"],
    "listingReference": [{"position": 1}],
    "conversationId": ["conversacion-de-ejemplo-1", "conversacion-de-ejemplo-2"],
}


@dataclass(frozen=True)
class AnswerButton:
    label: str
    answer: str


@dataclass(frozen=True)
class FollowUpQuestion:
    """Either `options` to press, or a box of `input_type` whose content completes `answer`."""

    prompt: str
    options: list[AnswerButton]
    input_type: str = ""
    answer: str = ""
    hint: str = ""


def seal(state: Json) -> str:
    """Signs a value for a form to carry, since the server keeps no text and must get it back well-formed."""
    return signing.dumps(state, salt=SALT, compress=True)


def unseal(sealed: str) -> Json:
    return signing.loads(sealed, salt=SALT)


def questions_of(result: Json, budget_bounds: Json | None = None) -> list[FollowUpQuestion]:
    intents = [
        AnswerButton(LABELS["intents"][each], seal({"intent": each})) for each in result.get("intentOptions", ())
    ]
    return [
        *([FollowUpQuestion("¿Qué quieres hacer?", intents)] if intents else []),
        *map(_about_ambiguity, result.get("ambiguities", ())),
        *(_about_missing(missing, budget_bounds or {}) for missing in result.get("missing", ())),
    ]


def sample_zones(names: str) -> list[Json]:
    """A zone for each name, all with the same sample centre."""
    labels = dict.fromkeys(filter(None, map(str.strip, names.split(","))))
    return [{"label": label, "center": {"lat": 19.4195, "lng": -99.1617}, "radiusKm": 2} for label in labels]


def _about_ambiguity(ambiguity: Json) -> FollowUpQuestion:
    several_params = len({option["param"] for option in ambiguity["options"]}) > 1
    options = [
        _option(
            each["param"], "choice", each["value"], f"{LABELS['params'][each['param']]}: " if several_params else ""
        )
        for each in ambiguity["options"]
    ]
    return FollowUpQuestion(f"¿Qué quisiste decir con «{ambiguity['matched']}»?", options)


def _about_missing(missing: Json, budget_bounds: Json) -> FollowUpQuestion:
    param, control = missing["param"], missing["control"]
    prompt = f"Falta: {LABELS['params'][param].lower()}"
    if values := _values_to_pick(param):
        return FollowUpQuestion(prompt, [_option(param, control, value) for value in values])
    input_type = "number" if isinstance(PARAM_SPECS[param].type, Number) else "text"
    bounds = budget_bounds if param == "budgetMax" else {}
    hints = [f"{_BOUNDS[side]} {value_label(param, figure)}" for side, figure in bounds.items()]
    hint = "Escribe todas las que quieras, hasta 3, separadas por comas" if param == "searchZones" else "".join(hints)
    return FollowUpQuestion(prompt, [], input_type, seal({"param": param, "control": control, "bounds": bounds}), hint)


def _values_to_pick(param: str) -> list[Any]:
    spec = PARAM_SPECS[param]
    if isinstance(spec.type, Choice):
        return list(spec.type.values)
    if isinstance(spec.item, Choice):
        return [[value] for value in spec.item.values]
    return [True, False] if isinstance(spec.type, Boolean) else _SAMPLES.get(param, [])


def _option(param: str, control: str, value: Any, lead_in: str = "") -> AnswerButton:
    return AnswerButton(lead_in + value_label(param, value), seal({"param": param, "control": control, "value": value}))
