import math
from collections.abc import Callable, Iterator
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from plano.ops.throttling import callers, sign_in, tallies
from plano.web.refusals import refusal
from plano.web.request_size import declared_megabytes, is_upload


class Throttle:
    """Middleware that refuses a caller past their rate.

    It stands before the CSRF check, which would read an upload that is about to be refused.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 302 and _rate_name(request) == "sign_in" and request.user.is_authenticated:
            sign_in.succeeded(request, response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if (rate_name := _rate_name(request)) is None:
            return None
        for name, caller, cost in _charges(request, rate_name):
            if (rate := settings.THROTTLE_RATES[name]) and (wait := tallies.spend(f"{name} {caller}", rate, cost)):
                return _too_many(request, wait)
        if rate_name == "sign_in" and (wait := sign_in.attempt(request)):
            return _too_many(request, wait)
        return None


def _rate_name(request: HttpRequest) -> str | None:
    if request.resolver_match is None or (url_name := request.resolver_match.view_name) in settings.UNTHROTTLED_URLS:
        return None
    return settings.THROTTLED_POSTS.get(url_name, "public") if request.method == "POST" else "public"


def _charges(request: HttpRequest, rate_name: str) -> Iterator[tuple[str, str, int]]:
    """Each rate that the request counts against, whose allowance it spends, and how much of it."""
    if key := callers.api_key(request):
        yield "api", key, 1
        return
    caller = callers.person(request)
    if rate_name != "sign_in":
        yield rate_name, caller, 1
    if is_upload(request):
        yield "upload_mb", caller, math.ceil(declared_megabytes(request))


def _too_many(request: HttpRequest, wait: int) -> HttpResponse:
    when = "un minuto" if wait <= 60 else f"{math.ceil(wait / 60)} minutos"
    text = f"Has hecho demasiados intentos seguidos. Vuelve a probar dentro de {when}."
    response = refusal(request, 429, "rate_limited", "Espera un poco", text)
    response["Retry-After"] = wait
    return response
