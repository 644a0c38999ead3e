"""Finding leads through a trigram index: FTS5 on SQLite, kept by triggers, and pg_trgm on PostgreSQL."""

import json
from typing import Any

from django.db import connection, connections, transaction
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from plano.lib.search import matching, search_terms
from voice.leads.models import Lead

INDEXED_TABLE, INDEX = Lead._meta.db_table, "lead_search"
CANDIDATES = 1_000
_ADD = f"INSERT INTO {INDEX}(rowid, search_text) VALUES (new.id, new.search_text);"
_REMOVE = f"INSERT INTO {INDEX}({INDEX}, rowid, search_text) VALUES ('delete', old.id, old.search_text);"
_TRIGGERS = {
    f"{INDEX}_insert": f"AFTER INSERT ON {INDEXED_TABLE} BEGIN {_ADD} END",
    f"{INDEX}_delete": f"AFTER DELETE ON {INDEXED_TABLE} BEGIN {_REMOVE} END",
    f"{INDEX}_update": f"AFTER UPDATE OF search_text ON {INDEXED_TABLE} BEGIN {_REMOVE} {_ADD} END",
}


def leads_matching(leads: QuerySet[Lead], query: str) -> QuerySet[Lead]:
    # PostgreSQL's planner finds its index by itself.
    if connection.vendor == "sqlite":
        leads = leads.filter(_candidates(search_terms(query)))
    return matching(leads, query)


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


def compact_index() -> None:
    """FTS5 only marks a row as deleted; this removes the trigrams of an erased person for good."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {INDEX}({INDEX}) VALUES ('optimize')")


def repair_after_migrate(using: str, **kwargs: Any) -> None:
    """SQLite alters a table by building it anew, and the new one has no triggers."""
    if connections[using].vendor != "sqlite":
        return
    with transaction.atomic(using), connections[using].cursor() as cursor:
        present = {name for (name,) in cursor.execute("SELECT name FROM sqlite_master")}
        if INDEX in present and not present >= _TRIGGERS.keys():
            for name, body in _TRIGGERS.items():
                cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")
            cursor.execute(f"INSERT INTO {INDEX}({INDEX}) VALUES ('rebuild')")
