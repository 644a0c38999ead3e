"""Figures as a customer writes them when thinking aloud."""

from collections.abc import Sequence
from typing import Any

from django import forms

from interpretation.text.figures import read_figures
from interpretation.text.quantities import AREA, LENGTH, Quantity, read_quantities
from interpretation.text.tokens import tokenize
from plano.budget.limits import MAX_M2, MIN_M2
from plano.budget.money import cents, two_places
from plano.web.forms import EuroField, FigureField

LONGEST = 80


def _short(typed: Any) -> str:
    """What was typed, or nothing if it is too long to be a figure or is negative."""
    text = str(typed).strip()
    return "" if len(text) > LONGEST or text.startswith("-") else text


def _is_one_or_a_range(found: Sequence[Quantity]) -> bool:
    return [each.link for each in found] in ([None], [None, "range"])


class TargetField(EuroField):
    """A budget, also as "unos 12 mil" or "15k". Of "10.000-15.000" it takes the top, which they can spend."""

    widget = forms.TextInput()
    # Nobody means to spend fifteen euros.
    comma_groups_thousands = True

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except forms.ValidationError:
            found = read_quantities(text := _short(value), tokenize(text), "es-ES")
            if not _is_one_or_a_range(found) or any(each.unit or each.currency not in (None, "EUR") for each in found):
                raise
            return cents(max(each.value for each in found) * 100)


class AreaField(FigureField):
    """An area, also as "unos 12", as two sides ("3x4"), or as "10-12", of which it takes the middle."""

    # A phone's decimal keypad has no x.
    widget = forms.TextInput()
    default_error_messages = {"invalid": "Escribe una cifra, como 12,5, o el largo y el ancho, como 3 x 4."}

    def __init__(self, help_text: str = "") -> None:
        super().__init__(
            label="Superficie (m²)", help_text=help_text, required=False, min_value=MIN_M2, max_value=MAX_M2
        )

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            found = read_figures(text := _short(value), tokenize(text))
            if error.code == "ambiguous" or len(found) != 1 or found[0].money:
                raise
            # A side over 40 is taken for centimetres, which would make "10 x 50" five square metres.
            if found[0].unit not in (None, LENGTH, AREA) or min(found[0].sides or [1]) < 1:
                raise
            return two_places(found[0].middle)
