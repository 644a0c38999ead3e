from django.conf import settings
from django.urls import reverse


def public_url(name: str, *args: object) -> str:
    """For links that leave the site. They come from `PLANO_URL`, never from a request's Host header."""
    return settings.PLANO_URL + reverse(name, args=args)
