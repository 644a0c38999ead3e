"""What saving.js needs from the server to keep a page, and all that is typed in it, when its sign-in has expired."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from plano.web.refusals import JSON, refusal

View = Callable[[HttpRequest], HttpResponse]


@never_cache
@require_safe
def session(request: HttpRequest) -> HttpResponse:
    """Who is signed in, and a CSRF token that holds now. A person lands here after signing in again in another tab."""
    if request.get_preferred_type(["text/html", JSON]) == JSON:
        return JsonResponse({"user": str(request.user.pk or ""), "token": get_token(request)})
    heading = "Ya has entrado" if request.user.is_authenticated else "No has entrado"
    text = "Cierra esta pestaña y vuelve a la anterior: lo que escribiste sigue allí."
    return render(request, "message.html", {"heading": heading, "text": text})


def asks_to_sign_in(response: HttpResponse) -> bool:
    doors = reverse(settings.LOGIN_URL), reverse("admin:login")
    return response.get("Location", "").startswith(tuple(f"{door}?" for door in doors))


def stays_on_its_page(request: HttpRequest) -> bool:
    """Whether keeping.js sent the form, from a page that still holds the chosen files."""
    return "Plano-Stay" in request.headers


def redirects_for_scripts(get_response: View) -> View:
    """Middleware that answers scripts with 401 or 204 in place of a redirect.

    A script follows one blindly, and would draw the sign-in form inside its page.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        stays = stays_on_its_page(request)
        if response.status_code != 302 or not (stays or "HX-Request" in request.headers):
            return response
        if asks_to_sign_in(response):
            return refusal(request, 401, "signed_out", "Tu sesión ha caducado", "Entra de nuevo.")
        if stays:
            response.status_code = 204
        return response

    return middleware
