"""Whose allowance a request spends. Never one that its sender could choose, or they could spend another person's."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

_real_keys: set[str] = set()


def address(request: HttpRequest) -> str:
    """The client's address. Each proxy appends its own client to X-Forwarded-For, so only the last entries are true."""
    client = _parsed(request.META.get("REMOTE_ADDR", ""))
    if settings.PLANO_PROXIES and client and any(client in network for network in settings.PLANO_PROXY_NETWORKS):
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        client = _parsed(hops[-settings.PLANO_PROXIES :][0].strip()[:60]) or client
    # One IPv6 subscriber has a whole /64.
    return str(IPv6Network((int(client), 64), strict=False) if isinstance(client, IPv6Address) else client)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    # Some proxies add the port: 192.0.2.1:4711, [2001:db8::1]:4711.
    host = text.partition(":")[0] if text.count(":") == 1 else text.removeprefix("[").partition("]")[0]
    try:
        found = ip_address(host)
    except ValueError:
        return None
    return getattr(found, "ipv4_mapped", None) or found


def person(request: HttpRequest) -> str:
    signed_in = settings.SESSION_COOKIE_NAME in request.COOKIES and hasattr(request, "user") and request.user.pk
    return f"user {request.user.pk}" if signed_in else address(request)


def api_key(request: HttpRequest) -> str | None:
    """The request's API key, if it is or was real: a made-up one must not bring a fresh allowance."""
    if not (match := request.resolver_match) or not (is_real := settings.KEYED_NAMESPACES.get(match.namespace)):
        return None
    secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")[2].strip()
    if secret and secret not in _real_keys and import_string(is_real)(secret):
        _real_keys.add(secret)
    return secret if secret in _real_keys else None
