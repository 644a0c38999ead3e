from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

MAX_BODY_MB, MAX_UPLOAD_MB = 2, 200


def limit_request_size(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: refuses by the declared length, before a byte of the body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        declared = request.META.get("CONTENT_LENGTH") or ""
        limit = MAX_UPLOAD_MB if request.content_type == "multipart/form-data" else MAX_BODY_MB
        if not declared.isdecimal() or int(declared[:20]) <= limit * 2**20:
            return get_response(request)
        text = f"El envío pasa de {limit} MB."
        if request.path_info.startswith("/api/"):
            return JsonResponse({"errors": [{"path": "", "code": "too_large", "message": text}]}, status=413)
        context = {"heading": "Es demasiado grande", "text": f"{text} Vuelve atrás y envía menos archivos."}
        return render(request, "message.html", context, status=413)

    return middleware
