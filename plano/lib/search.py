"""Search over a folded column, since SQLite's `icontains` misses "baño" in "BAÑO"."""

import json
import re
from collections.abc import Callable
from typing import TypeVar

from django.db import connection
from django.db.models import Model, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils.text import slugify

M = TypeVar("M", bound=Model)
MAX_TERMS = 8
INDEXED_TABLE, INDEX = "leads_lead", "lead_search"
CANDIDATES = 1_000


def search_text(*parts: str) -> str:
    return slugify(re.sub(r"[^\w\u0300-\u036f]+", " ", " ".join(parts))).replace("-", " ")


def _terms(query: str) -> list[str]:
    return search_text(query[:200]).split()[:MAX_TERMS]


def text_matcher(query: str) -> Callable[[str], bool]:
    """`matching`, for texts that are already in memory."""
    terms = _terms(query)
    return lambda text: not terms or all(map(search_text(text).__contains__, terms))


def matching(rows: QuerySet[M], query: str) -> QuerySet[M]:
    """The rows whose `search_text` holds every word of the query."""
    terms = _terms(query)
    # PostgreSQL's planner finds its trigram index by itself.
    if connection.vendor == "sqlite" and rows.model._meta.db_table == INDEXED_TABLE:
        rows = rows.filter(_candidates(terms))
    for term in terms:
        rows = rows.filter(search_text__contains=term)
    return rows


def _candidates(terms: list[str]) -> Q:
    """The newest rows that have all the terms' trigrams. Past those any row may match, but a page seldom gets there."""
    trigrams = {f'"{term[at : at + 3]}"' for term in terms for at in range(len(term) - 2)}
    if not trigrams:
        return Q()
    with connection.cursor() as cursor:
        find = f"SELECT rowid FROM {INDEX} WHERE {INDEX} MATCH %s ORDER BY rowid DESC LIMIT {CANDIDATES}"
        ids = [pk for (pk,) in cursor.execute(find, [" ".join(trigrams)]).fetchall()]
    listed = Q(pk__in=RawSQL("SELECT value FROM json_each(%s)", [json.dumps(ids)]))
    return listed if len(ids) < CANDIDATES else listed | Q(pk__lt=ids[-1])
