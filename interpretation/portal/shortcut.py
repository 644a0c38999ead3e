"""A portal's call brings no cookie and gets no page, and the middleware for those costs as much as reading its text."""

from collections.abc import Callable
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch, resolve, reverse

from plano.ops.limits.middleware import refusal_if_spent
from plano.web.request_size import refusal_if_oversized

NOT_A_PAGE = "default-src 'none'; frame-ancestors 'none'"


class Shortcut:
    """Middleware: takes the views named in `SHORTCUT_VIEWS` past all that follows it, bar the limits."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    @cached_property
    def routes(self) -> dict[str, ResolverMatch]:
        return {path: resolve(path) for path in map(reverse, settings.SHORTCUT_VIEWS)}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (match := self.routes.get(request.path_info)) is None:
            return self.get_response(request)
        request.get_host()  # Raises for one that is not allowed.
        request.resolver_match = match
        response = refusal_if_oversized(request) or refusal_if_spent(request) or match.func(request).render()
        response["Content-Length"] = len(response.content)
        response["Content-Security-Policy"] = NOT_A_PAGE
        return response
