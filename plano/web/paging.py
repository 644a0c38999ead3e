"""Pages that never count their rows, so that a list costs the same however long it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 40


@dataclass(frozen=True)
class Page:
    rows: list[Any]
    number: int
    has_next: bool


def page_of(rows: QuerySet[Any] | Sequence[Any], request: HttpRequest, size: int = PAGE_SIZE) -> Page:
    asked = request.GET.get("pagina", "")
    number = max(int(asked), 1) if asked.isdecimal() and len(asked) < 7 else 1
    # One row more than the page shows tells whether another page follows.
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number, len(found) > size)
