"""A form acts once, however often a double tap, a reload or a retry sends it.

Django masks the CSRF token anew for each page that it draws, so the token names the page and no form needs a key of its
own. The same page sending the same answers again is taken to where the first led. A form has acted when its view
redirects without an error message; any other answer leaves it free to be sent again.
"""

import hashlib
import json
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect

from plano.web.models import SentForm
from plano.web.refusals import refusal
from plano.web.signed_out import asks_to_sign_in

REMEMBERED = timedelta(days=1)
ABANDONED = timedelta(minutes=5)
"""A form still at work after this long was abandoned: no view takes so long, so its process has died."""
PATIENCE_SECONDS, POLL_SECONDS = 20, 0.1
# saving.js renews the token before it sends a form, and moves the page's own to the first of these.
PAGE_FIELDS = "drawn_with", "csrfmiddlewaretoken"
REPEATED = "Ya lo habíamos recibido, así que no se ha repetido."


def acted(response: HttpResponse, *, repeats_go_to: str) -> HttpResponse:
    """Marks a response as having acted, for a view that answers with a page instead of a redirect."""
    response.repeats_go_to = repeats_go_to  # type: ignore[attr-defined]
    return response


class ActsOnce:
    """Middleware that takes a repeated form to where the first led. It stands after the CSRF check and the messages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if sent := getattr(request, "sent_form", None):
            _settle(sent, _led_to(request, response))
        return response

    def process_view(self, request: Any, view: Any, *arguments: Any) -> HttpResponse | None:
        # Signing in again is harmless, and it is the only way to get the cookie that a lost answer carried.
        if (
            request.method != "POST"
            or getattr(view, "csrf_exempt", False)
            or request.resolver_match.url_name == "login"
        ):
            return None
        if not (page := next(filter(None, map(request.POST.get, PAGE_FIELDS)), None)):
            return None
        key, deadline = _digest(page, request.user.pk, *_answers(request)), time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            sent, is_first = SentForm.objects.get_or_create(key=key, defaults={"page": _digest(page)})
            if is_first:
                request.sent_form = sent
                return None
            if sent.led_to:
                messages.info(request, REPEATED)
                leaves_by_htmx = request.htmx and not request.htmx.boosted
                return (HttpResponseClientRedirect if leaves_by_htmx else HttpResponseRedirect)(sent.led_to)
            if sent.sent_at < timezone.now() - ABANDONED:
                SentForm.objects.filter(key=key, sent_at=sent.sent_at).delete()
            time.sleep(POLL_SECONDS)
        text = "Ya lo hemos recibido y seguimos con ello. Vuelve a probar en un momento: no se hará dos veces."
        return refusal(request, 503, "in_progress", "Un momento", text)


def _answers(request: HttpRequest) -> tuple[object, ...]:
    fields = sorted(field for field in request.POST.lists() if field[0] not in PAGE_FIELDS)
    files = [(name, _file_digest(each)) for name in request.FILES for each in request.FILES.getlist(name)]
    return request.get_full_path(), fields, files


def _file_digest(upload: Any) -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()


def _digest(*parts: object) -> str:
    return salted_hmac("once", json.dumps(parts), algorithm="sha256").hexdigest()


def _led_to(request: HttpRequest, response: HttpResponse) -> str:
    """Where a form that acted has led, or "" if it did not act."""
    place = getattr(response, "repeats_go_to", "") or response.get("Location") or response.get("HX-Redirect")
    return "" if not place or asks_to_sign_in(response) or _was_refused(request) else place


def _was_refused(request: HttpRequest) -> bool:
    pending: Any = messages.get_messages(request)
    refused = any(message.level >= messages.ERROR for message in pending)
    pending.used = False
    return refused


def _settle(sent: SentForm, led_to: str) -> None:
    this = SentForm.objects.filter(key=sent.key)
    if not led_to:
        this.delete()
        return
    this.update(led_to=led_to)
    # Only a page's last act can be repeated: choosing A, then B, then A again from one page ends in A.
    earlier = SentForm.objects.filter(page=sent.page, sent_at__lt=sent.sent_at).exclude(led_to="")
    (earlier | SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED)).delete()
