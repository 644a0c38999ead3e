"""The fields of a line that are more than a figure: a quantity with sums in it, a chapter, measurement lines."""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from itertools import zip_longest
from typing import Any

from django import forms

from plano.budget.limits import MAX_QUANTITY
from plano.budget.money import exact_figure
from plano.budget.result import Apartado, Medicion
from plano.budget.vocabulary import Capitulo
from plano.budget.wire import FACTORS
from plano.web.forms import FigureField

MAX_MEDICIONES, MAX_COMMENT, MAX_CHAPTER_NAME = 150, 200, 120
NEW_CHAPTER = "nuevo"
_LONGEST_SUM, _DEEPEST_CHAPTER = 200, 50
_CHAPTER_NAME = forms.CharField(required=False, max_length=1_000, strip=False)
_FINE = re.compile(r"(-?(?:\d{1,6}|\d{1,3}\.\d{3})),(\d{3,12})|(-?0)\.(\d{3,12})", re.ASCII)
_THOUSANDTH = Decimal("0.001")


def to_thousandths(quantity: Decimal) -> Decimal:
    return quantity.quantize(_THOUSANDTH, ROUND_HALF_UP)


class QuantityField(FigureField):
    """A quantity such as "0,125", or a sum such as "2 x 3,5 + 1", as a spreadsheet would take it."""

    default_error_messages = {"invalid": "Escribe una cantidad, como 12,5, o una cuenta, como 3 x 4,2 + 1."}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=-MAX_QUANTITY, max_value=MAX_QUANTITY, **kwargs)

    def to_python(self, value: Any) -> Any:
        if not (text := "".join(str(value or "").split()).removeprefix("=")):
            return None
        terms = [re.split("[x×*]", term.lower()) for term in re.split(r"\+|(?<=\d)(?=-)", text[:_LONGEST_SUM])]
        if len(text) > _LONGEST_SUM or not all(map(all, terms)):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        total = sum((math.prod(map(self._figure, term), start=Decimal(1)) for term in terms), Decimal(0))
        is_worked_out = len(terms) + len(terms[0]) > 2 and abs(total) <= MAX_QUANTITY
        return to_thousandths(total) if is_worked_out else total

    def _figure(self, text: str) -> Decimal:
        if fine := _FINE.fullmatch(text):
            whole, fraction = filter(None, fine.groups())
            return Decimal(f"{whole.replace('.', '')}.{fraction}")
        if (figure := super().to_python(text)) is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return figure

    def prepare_value(self, value: Any) -> Any:
        return exact_figure(value) if isinstance(value, int | Decimal) else value


def chapter_id(chapter: Apartado | Capitulo) -> str:
    if isinstance(chapter, Apartado):
        return json.dumps([name for each in chapter.path for name in (each.codigo, each.label)], ensure_ascii=False)
    return chapter.value


def chapter_title(chapter: Apartado | Capitulo) -> str:
    return f"{chapter.codigo} {chapter.label}".strip() if isinstance(chapter, Apartado) else chapter.label


def chapter_named(chapter_id: str) -> Apartado | Capitulo:
    try:
        if not chapter_id.startswith("["):
            return Capitulo(chapter_id)
        names = [_CHAPTER_NAME.clean(name) for name in json.loads(chapter_id)[: 2 * _DEEPEST_CHAPTER]]
        chapter = Apartado(names[0], names[1])
        for code, name in zip(names[2::2], names[3::2], strict=True):
            chapter = Apartado(code, name, chapter)
        return chapter
    except (ValueError, IndexError, RecursionError):
        raise forms.ValidationError("Elige un capítulo de la lista.", code="invalid") from None


class ChapterField(forms.ChoiceField):
    """A choice of a chapter, or of `NEW_CHAPTER`. The quote's own chapters are looked up only to draw the list."""

    def offer(self, own: Callable[[], Iterable[Apartado]]) -> None:
        def choices() -> list[tuple[str, str]]:
            named = [(chapter_id(each), chapter_title(each)) for each in (*own(), *Capitulo)]
            return [*named, (NEW_CHAPTER, "Un capítulo nuevo…")]

        self.choices = choices

    def to_python(self, value: Any) -> Any:
        return value if not value or value == NEW_CHAPTER else chapter_named(value)

    def valid_value(self, value: Any) -> bool:
        return True

    def prepare_value(self, value: Any) -> Any:
        return chapter_id(value) if isinstance(value, Apartado | Capitulo) else value


_COLUMNS = ("comentario", *FACTORS)


class MedicionesInput(forms.Widget):
    """The table of measurement lines. Its value is its cells as JSON, so that it is one field."""

    template_name = "panel/leads/mediciones.html"
    use_fieldset = True

    def format_value(self, value: Any) -> Any:
        return json.loads(value or "[]")

    def value_from_datadict(self, data: Any, files: Mapping[str, Any], name: str) -> str:
        columns = (map(str.strip, data.getlist(f"{name}-{column}")) for column in _COLUMNS)
        return json.dumps([row for row in zip_longest(*columns, fillvalue="") if any(row)], ensure_ascii=False)


class MedicionesField(forms.Field):
    widget = MedicionesInput

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, str):
            return value
        rows = [[each.comentario, *(_cell(getattr(each, name)) for name in FACTORS)] for each in value or ()]
        return json.dumps(rows, ensure_ascii=False)

    def to_python(self, value: Any) -> tuple[Medicion, ...]:
        try:
            rows = [(" ".join(comment.split()), *factors) for comment, *factors in json.loads(value or "[]")]
        except (ValueError, TypeError, AttributeError):
            raise forms.ValidationError("No se entienden las líneas de medición.", code="invalid") from None
        return tuple(_medicion(number, row) for number, row in enumerate(rows, 1) if any(row))

    def validate(self, value: Any) -> None:
        if len(value) > MAX_MEDICIONES:
            raise forms.ValidationError(f"Caben {MAX_MEDICIONES} líneas de medición como mucho.", code="too_many")


def _cell(factor: Decimal | None) -> str:
    return "" if factor is None else exact_figure(factor)


def _medicion(number: int, row: tuple[str, ...]) -> Medicion:
    comment, factor = forms.CharField(required=False, max_length=MAX_COMMENT), QuantityField(required=False)
    try:
        return Medicion(comment.clean(row[0]), *map(factor.clean, row[1 : len(_COLUMNS)]))
    except forms.ValidationError as error:
        raise forms.ValidationError(f"Línea {number}: {error.messages[0]}", code="invalid") from None
