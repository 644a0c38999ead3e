import json
from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from interpretation.contract.params import CRITERIA_PARAMS
from interpretation.portal import services
from interpretation.portal.tryout.forms import AnswerForm, SayForm
from interpretation.portal.tryout.highlights import highlights_of
from interpretation.portal.tryout.labels import LABELS, value_label
from interpretation.portal.tryout.questions import questions_of, seal
from interpretation.portal.tryout.turns import Played, play, say
from interpretation.realestate.replies import bounds_on_the_budget
from plano.api.json_values import Json
from plano.api.refusals import Refusal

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
    """The try-out page. Texts travel by POST alone, so that no access log or browser history holds them."""
    if request.method != "POST":
        return _page(request, SayForm(), {})
    if "asked" in request.POST:
        return _answered(request, AnswerForm(request.POST))
    form = SayForm(request.POST)
    if form.is_valid():
        return _shown(request, form.turn(), lambda: say(form.turn(), form.cleaned_data["asking"]))
    return _page(request, form, form.cleaned_data.get("criteria", {}))


def _answered(request: HttpRequest, form: AnswerForm) -> HttpResponse:
    if not form.is_valid():
        raise BadRequest
    try:
        turn, problem = form.turn(), ""
    except ValidationError as error:
        turn, problem = form.cleaned_data["asked"], error.messages[0]
    return _shown(request, turn, lambda: play(turn, problem))


def _shown(request: HttpRequest, turn: Json, playing: Callable[[], Played]) -> HttpResponse:
    before = turn["criteria"]
    try:
        played = playing()
    except Refusal as refusal:
        return _page(request, SayForm(initial=turn | {"criteria": seal(before)}), before, problem=str(refusal))
    result, criteria = played.result, played.criteria
    questions = questions_of(result, bounds_on_the_budget(result, services.property_lexicon()))
    asking = seal({"turn": played.turn, "result": result}) if questions else ""
    return _page(
        request,
        SayForm(initial=turn | {"text": "", "criteria": seal(criteria), "asking": asking}),
        criteria,
        changed=[
            name for name in criteria if result["intent"] == "discover.refine" and criteria[name] != before.get(name)
        ],
        problem=played.problem,
        result=result,
        summary=_summary(result),
        highlights=highlights_of(result),
        questions=questions,
        asked=seal(played.turn),
        wire=json.dumps(result, ensure_ascii=False, indent=2),
    )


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
