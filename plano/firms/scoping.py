"""Tenant scoping: a firm's rows can be read only inside `scope(firm=...)`, so a forgotten filter is an error."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django_scopes import scopes_disabled

View = Callable[[HttpRequest], HttpResponse]


def unscoped_admin(get_response: View) -> View:
    """Middleware: the operator's staff work across firms, under Django's model permissions."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/admin/"):
            return get_response(request)
        with scopes_disabled():
            return get_response(request)

    return middleware
