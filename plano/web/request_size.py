from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse

from plano.web.refusals import refusal

MAX_BODY_MB, MAX_UPLOAD_MB = 2, 200
OTHER_FIELDS_MB = 1
View = TypeVar("View")


def declared_megabytes(request: HttpRequest) -> float:
    declared = request.META.get("CONTENT_LENGTH") or ""
    return int(declared[:20]) / 2**20 if declared.isdecimal() else 0


def is_upload(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data"


def takes_a_file_of(megabytes: int) -> Callable[[View], View]:
    """Declares the largest file that a view takes, so that a far larger one is refused unread.

    The view still checks the size of what it gets.
    """

    def mark(view: Any) -> Any:
        view.file_megabytes = megabytes
        return view

    return mark


def _refusal_if_oversized(request: HttpRequest) -> HttpResponse | None:
    if "HTTP_TRANSFER_ENCODING" in request.META:
        # Django would take such a body for an empty one.
        return refusal(request, 411, "length_required", "Falta el tamaño", "El envío necesita Content-Length.")
    limit = MAX_UPLOAD_MB if is_upload(request) else MAX_BODY_MB
    if declared_megabytes(request) > limit:
        return _too_large(request, f"El envío pasa de {limit} MB: envía menos cada vez.")
    return None


class RequestSize:
    """Middleware: refuses by the declared length, before a byte of the body is read."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return _refusal_if_oversized(request) or self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        limit = getattr(view, "file_megabytes", None)
        if limit and declared_megabytes(request) > limit + OTHER_FIELDS_MB:
            return _too_large(request, f"El archivo pasa de {limit} MB. Elige uno más pequeño.")
        return None


def _too_large(request: HttpRequest, text: str) -> HttpResponse:
    return refusal(request, 413, "too_large", "Es demasiado grande", text)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The 400 handler. Django refuses too many files or fields before a view can state its own limit."""
    text = "Vuelve atrás y prueba otra vez."
    if isinstance(exception, TooManyFilesSent | TooManyFieldsSent):
        text = f"Lleva demasiados {'archivos' if isinstance(exception, TooManyFilesSent) else 'campos'}: envía menos."
    return refusal(request, 400, "bad_request", "No hemos podido leer la petición", text)
