from collections.abc import Callable

from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse

from plano.refusals import refusal

MAX_BODY_MB, MAX_UPLOAD_MB = 2, 200


def declared_megabytes(request: HttpRequest) -> float:
    declared = request.META.get("CONTENT_LENGTH") or ""
    return int(declared[:20]) / 2**20 if declared.isdecimal() else 0


def is_upload(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data"


def limit_request_size(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: refuses by the declared length, before a byte of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_TRANSFER_ENCODING" in request.META:
            # Django would take such a body for an empty one.
            return refusal(request, 411, "length_required", "Falta el tamaño", "El envío necesita Content-Length.")
        limit = MAX_UPLOAD_MB if is_upload(request) else MAX_BODY_MB
        if declared_megabytes(request) > limit:
            text = f"El envío pasa de {limit} MB: envía menos cada vez."
            return refusal(request, 413, "too_large", "Es demasiado grande", text)
        return get_response(request)

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The 400 handler. Django refuses too many files or fields before a view can state its own limit."""
    text = "Vuelve atrás y prueba otra vez."
    if isinstance(exception, TooManyFilesSent | TooManyFieldsSent):
        text = f"Lleva demasiados {'archivos' if isinstance(exception, TooManyFilesSent) else 'campos'}: envía menos."
    return refusal(request, 400, "bad_request", "No hemos podido leer la petición", text)
