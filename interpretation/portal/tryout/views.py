import json
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from interpretation.contract.json_values import Json
from interpretation.contract.params import CRITERIA_PARAMS
from interpretation.contract.refinement import resolve_refined_criteria
from interpretation.portal import services
from interpretation.portal.tryout.forms import AnswerForm, SayForm, input_of
from interpretation.portal.tryout.labels import LABELS, value_label
from interpretation.portal.tryout.questions import questions_of, seal
from interpretation.portal.tryout.reading import reading_of

FIRST_EXAMPLES = [
    "depa en renta en la Narvarte, 2 recs, máx 18 mil, sin alberca",
    "casa o depa",
    "vendo mi casa en Zapopan en 4.5 mdp",
    "abre el segundo",
]
FURTHER_EXAMPLES = ["mejor de 3 y con gimnasio", "más barato", "no importa el precio", "guarda esta búsqueda"]


@sensitive_post_parameters()
@never_cache
@login_required
def try_out(request: HttpRequest) -> HttpResponse:
    """Texts travel by POST alone, so that no access log or browser history holds them."""
    if request.method != "POST":
        return _page(request, SayForm(), {})
    if "asked" in request.POST:
        return _answered(request, AnswerForm(request.POST))
    form = SayForm(request.POST)
    if form.is_valid():
        return _interpreted(request, form.turn())
    return _page(request, form, form.cleaned_data.get("criteria", {}))


def _answered(request: HttpRequest, form: AnswerForm) -> HttpResponse:
    if not form.is_valid():
        raise BadRequest
    try:
        turn = form.turn()
    except ValidationError as error:
        return _interpreted(request, form.cleaned_data["asked"], problem=error.messages[0])
    return _interpreted(request, turn)


def _interpreted(request: HttpRequest, turn: Json, problem: str = "") -> HttpResponse:
    before = turn["criteria"]
    try:
        result = services.interpret(input_of(turn))
    except services.Refusal as refusal:
        return _page(request, SayForm(initial=turn | {"criteria": seal(before)}), before, problem=str(refusal))
    criteria = _criteria_after(result, before)
    return _page(
        request,
        SayForm(initial=turn | {"text": "", "criteria": seal(criteria)}),
        criteria,
        changed=[
            name for name in criteria if result["intent"] == "discover.refine" and criteria[name] != before.get(name)
        ],
        problem=problem,
        result=result,
        summary=_summary(result),
        reading=reading_of(result),
        questions=questions_of(result),
        asked=seal(turn),
        wire=json.dumps(result, ensure_ascii=False, indent=2),
    )


def _criteria_after(result: Json, before: Json) -> Json:
    match result["status"], result["intent"]:
        case "recognized", "discover.search":
            return {name: entry["value"] for name, entry in result["params"].items() if name in CRITERIA_PARAMS}
        case "recognized", "discover.refine":
            return resolve_refined_criteria(result)
    return before


def _summary(result: Json) -> Json:
    intents = [result["intent"]] if result["intent"] else result.get("intentOptions", [])
    return {
        "status": LABELS["statuses"][result["status"]],
        "intent": " o ".join(LABELS["intents"][intent].lower() for intent in intents).capitalize(),
        "confirmation": LABELS["confirmations"][result["confirmation"]],
        "location": LABELS["resolutions"].get(result.get("location", {}).get("resolution")),
    }


def _page(request: HttpRequest, form: SayForm, criteria: Json, **shown: Any) -> HttpResponse:
    rows = [
        (name, LABELS["params"][name], value_label(name, criteria[name]))
        for name in CRITERIA_PARAMS
        if name in criteria
    ]
    examples = FURTHER_EXAMPLES if criteria else FIRST_EXAMPLES
    return render(request, "portal/try.html", {"form": form, "criteria": rows, "examples": examples, **shown})
