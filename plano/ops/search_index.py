"""The trigram index behind `plano.lib.search`: FTS5 on SQLite, pg_trgm on PostgreSQL."""

from typing import Any

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from plano.lib.search import INDEX, INDEXED_TABLE

_ADD = f"INSERT INTO {INDEX}(rowid, search_text) VALUES (new.id, new.search_text);"
_REMOVE = f"INSERT INTO {INDEX}({INDEX}, rowid, search_text) VALUES ('delete', old.id, old.search_text);"
_TRIGGERS = {
    f"{INDEX}_insert": f"AFTER INSERT ON {INDEXED_TABLE} BEGIN {_ADD} END",
    f"{INDEX}_delete": f"AFTER DELETE ON {INDEXED_TABLE} BEGIN {_REMOVE} END",
    f"{INDEX}_update": f"AFTER UPDATE OF search_text ON {INDEXED_TABLE} BEGIN {_REMOVE} {_ADD} END",
}
_CREATE = {
    "sqlite": [
        f"CREATE VIRTUAL TABLE IF NOT EXISTS {INDEX} USING fts5"
        f"(search_text, content={INDEXED_TABLE}, content_rowid=id, tokenize=trigram, detail=none)",
        *(f"CREATE TRIGGER IF NOT EXISTS {name} {body}" for name, body in _TRIGGERS.items()),
        f"INSERT INTO {INDEX}({INDEX}) VALUES ('rebuild')",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        # Every search reads the whole list of pending entries, so there is to be none.
        f"CREATE INDEX {INDEX} ON {INDEXED_TABLE} USING gin (search_text gin_trgm_ops) WITH (fastupdate = off)",
    ],
}
_DROP = {
    "sqlite": [*(f"DROP TRIGGER IF EXISTS {name}" for name in _TRIGGERS), f"DROP TABLE {INDEX}"],
    "postgresql": [f"DROP INDEX {INDEX}"],
}


def create(connection: BaseDatabaseWrapper) -> None:
    _execute(connection, _CREATE[connection.vendor])


def drop(connection: BaseDatabaseWrapper) -> None:
    _execute(connection, _DROP[connection.vendor])


def compact(connection: BaseDatabaseWrapper) -> None:
    """FTS5 only marks a row as deleted; this removes the trigrams of an erased person for good."""
    if connection.vendor == "sqlite":
        _execute(connection, [f"INSERT INTO {INDEX}({INDEX}) VALUES ('optimize')"])


def repair_after_migrate(using: str, **kwargs: Any) -> None:
    """SQLite alters a table by building it anew, and the new one has no triggers."""
    connection = connections[using]
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        present = {name for (name,) in cursor.execute("SELECT name FROM sqlite_master")}
    if INDEX in present and not present >= _TRIGGERS.keys():
        create(connection)


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with transaction.atomic(using=connection.alias), connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
