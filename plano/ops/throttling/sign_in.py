"""Failed sign-ins are counted by who tries, never by whose account is tried: that would let anyone lock it.

A browser that has signed in to an account keeps a cookie for it and is counted apart, so that not even someone behind
the same address can shut it out.
"""

import secrets
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from plano.ops.throttling import callers, tallies

COOKIE, COOKIE_AGE = "navegador", timedelta(days=365)


def attempt(request: HttpRequest) -> int:
    """The seconds to wait, or 0. An attempt is counted beforehand, so that guesses sent at once cannot slip through."""
    for rate_name, account in _accounts(request):
        if (rate := settings.THROTTLE_RATES[rate_name]) and (wait := tallies.spend_refundable(account, rate)):
            return wait
    return 0


def succeeded(request: HttpRequest, response: HttpResponse) -> None:
    for rate_name, account in _accounts(request):
        if settings.THROTTLE_RATES[rate_name]:
            tallies.refund(account)
    response.set_signed_cookie(
        COOKIE,
        secrets.token_hex(8),
        salt=_user(request),
        max_age=COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def _accounts(request: HttpRequest) -> list[tuple[str, str]]:
    user, address = _user(request), callers.address(request)
    if browser := request.get_signed_cookie(COOKIE, None, salt=user, max_age=COOKIE_AGE):
        return [("sign_in", f"sign_in browser {browser}")]
    return [("sign_in", f"sign_in {address} {user}"), ("sign_in_address", f"sign_in {address}")]


def _user(request: HttpRequest) -> str:
    """A digest of the typed user name, equal for all the spellings that sign in to one account."""
    typed = unicodedata.normalize("NFKC", request.POST.get("username", "").strip()[:300])
    return salted_hmac("sign_in", typed.casefold(), algorithm="sha256").hexdigest()
