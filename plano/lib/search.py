"""Search over a folded column, since SQLite's `icontains` misses "baño" in "BAÑO"."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils.text import slugify

M = TypeVar("M", bound=Model)
MAX_TERMS = 8


def search_text(*parts: str) -> str:
    return slugify(re.sub(r"[^\w\u0300-\u036f]+", " ", " ".join(parts))).replace("-", " ")


def search_terms(query: str) -> list[str]:
    return search_text(query[:200]).split()[:MAX_TERMS]


def text_matcher(query: str) -> Callable[[str], bool]:
    """A test of whether a text in memory holds every word of the query, as `matching` is for rows."""
    terms = search_terms(query)
    return lambda text: not terms or all(map(search_text(text).__contains__, terms))


def matching(rows: QuerySet[M], query: str) -> QuerySet[M]:
    """The rows whose `search_text` holds every word of the query."""
    for term in search_terms(query):
        rows = rows.filter(search_text__contains=term)
    return rows
