from django.conf import settings
from django.urls import reverse


def public_url(name: str, *args: object) -> str:
    """An absolute URL, for a link that leaves the site.

    It comes from `PLANO_URL`, never from a request's Host header.
    """
    return settings.PLANO_URL + reverse(name, args=args)
