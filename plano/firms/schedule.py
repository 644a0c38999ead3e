"""A payment schedule as a firm types it: one payment a line, "40 % al aceptar"."""

import re
from decimal import Decimal

from django.core.exceptions import ValidationError

from plano.budget.money import figure

_PAYMENT = re.compile(r"(?P<before>.*?)(?P<percent>\d{1,3}(?:[.,]\d{1,2})?)\s*%(?P<after>.*)")
MAX_PAYMENTS = 12


def parse_schedule(text: str) -> tuple[tuple[str, Decimal], ...]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_PAYMENTS:
        raise ValidationError(f"Caben {MAX_PAYMENTS} pagos como mucho.")
    payments = []
    for line in lines:
        found = _PAYMENT.fullmatch(line)
        if not found:
            raise ValidationError(f"A «{line}» le falta el porcentaje. Por ejemplo: 40 % al aceptar.")
        moment = f"{found['before']} {found['after']}".strip(" :,-.")
        payments.append((moment[:1].upper() + moment[1:], Decimal(found["percent"].replace(",", "."))))
    total = sum((percent for _, percent in payments), Decimal(0))
    if payments and total != 100:
        raise ValidationError(f"Los pagos suman un {figure(total)} %, y deben sumar el 100 %.")
    return tuple(payments)


def validate_schedule(text: str) -> None:
    parse_schedule(text)
