"""The last id that each table gave out. It can be higher than any that remains, since rows are erased."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models


def last_ids(tables: Iterable[Any]) -> dict[str, int]:
    """The last id issued in each table, by its model's label."""
    numbered = [model._meta for model in tables if isinstance(model._meta.pk, models.AutoField)]
    return {table.label: _last_id(table) for table in numbered}


def issue_ids_after(model: Any, last: int) -> None:
    """Makes a table's next id follow `last`, unless it is already past it."""
    table = model._meta
    if last <= _last_id(table):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table.db_table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table.db_table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table.db_table, table.pk.column, last])


def _last_id(table: Any) -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table.db_table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [table.db_table, table.pk.column])
        return cursor.fetchone()[0] or 0
