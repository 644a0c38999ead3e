from django import template
from django.conf import settings
from django.urls import reverse

from plano.budget.money import euros, exact_figure, figure
from plano.web.forms import readable_phone

register = template.Library()
register.filter(euros)
register.filter(figure)
register.filter(exact_figure)
register.filter("phone", readable_phone)


@register.filter
def round_euros(amount: int) -> str:
    """An amount in cents, written to the nearest euro."""
    return euros(round(amount, -2)).replace(",00", "")


@register.filter
def signed_euros(amount: int) -> str:
    return f"{'+' if amount > 0 else '−' if amount else ''}{euros(abs(amount))}"


@register.simple_tag
def sign_in_url() -> str:
    return reverse(settings.LOGIN_URL)
