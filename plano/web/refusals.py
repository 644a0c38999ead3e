from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import format_html

JSON = "application/json"


def refusal(request: HttpRequest, status: int, code: str, heading: str, text: str) -> HttpResponse:
    """A refusal made before any view runs: in the API's error shape for programs, and as a page for people."""
    if request.path_info.startswith("/api/") or request.get_preferred_type(["text/html", JSON]) == JSON:
        return JsonResponse({"errors": [{"path": "", "code": code, "message": text}]}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(format_html('<p class="notice error" role="alert" data-reason>{}</p>', text), status=status)
    return render(request, "message.html", {"heading": heading, "text": text}, status=status)
