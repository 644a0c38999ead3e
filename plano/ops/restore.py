"""Reading a backup into an installation that holds nothing yet."""

import json
from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from plano.ops.backup import MANIFEST, Contents, tables_of
from plano.ops.sequences import issue_ids_after

BATCH = 1_000


class NotRestorable(Exception):
    """The backup cannot be restored here. The message tells the operator why."""


def restore_backup(source: IO[bytes], *, unless_any: Iterable[type[Model]]) -> Contents:
    """Leaves the schema as it was in the backup, to be migrated. After a failure it can be run again.

    A row of a model in `unless_any` shows that the installation is in use, and must not be overwritten.
    """
    with ZipFile(source) as archive:
        if MANIFEST not in archive.namelist():
            raise NotRestorable("El archivo no es una copia de Plano.")
        manifest = json.loads(archive.read(MANIFEST))
        if archive.testzip():
            raise BadZipFile("no cuadra su suma de control")
        _require_empty({model._meta.db_table for model in unless_any})
        tables = _migrate_to([tuple(key) for key in manifest["migrations"]])
        contents = Contents(datetime.fromisoformat(manifest["made_at"]), files=_restore_files(archive))
        with transaction.atomic():
            names = [model._meta.db_table for model in tables.values()]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
            for label, columns in manifest["columns"].items():
                with archive.open(f"tables/{label}.jsonl") as lines:
                    contents.rows += _insert(tables[label], columns, lines)
            connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), list(tables.values())))
            for label, last in manifest.get("last_ids", {}).items():
                issue_ids_after(tables[label], last)
    return contents


def _require_empty(tables: set[str]) -> None:
    with connection.cursor() as cursor:
        for table in tables.intersection(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                raise NotRestorable("Esta instalación ya tiene empresas, usuarios o claves: restaura en una vacía.")


def _migrate_to(migrations: list[Any]) -> dict[str, Any]:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if not set(migrations) <= loader.graph.nodes.keys():
        raise NotRestorable("La copia es de una versión de Plano posterior a esta: actualiza antes.")
    if not loader.applied_migrations.keys() & loader.graph.nodes.keys() <= set(migrations):
        raise NotRestorable("La copia es anterior a esta base de datos: restaura en una nueva, sin ejecutar `setup`.")
    plan = executor.migration_plan(loader.graph.leaf_nodes())
    executor.migrate([], [(step, back) for step, back in plan if (step.app_label, step.name) in migrations])
    return tables_of(loader.project_state(migrations).apps)


def _restore_files(archive: ZipFile) -> int:
    members = [member for member in archive.infolist() if member.filename.startswith("files/")]
    for member in members:
        name = member.filename.removeprefix("files/")
        # Names are random and files never change, so one of the right size is the same file.
        if not (default_storage.exists(name) and default_storage.size(name) == member.file_size):
            content = ContentFile(archive.read(member))
            default_storage.delete(name)
            default_storage.save(name, content)
    return len(members)


def _insert(model: Any, columns: list[str], lines: IO[bytes]) -> int:
    """Inserts a table's rows and returns how many.

    It uses SQL, because saving a model would stamp it with today's date.
    """
    fields, quoted = [model._meta.get_field(name) for name in columns], connection.ops.quote_name
    names, marks = ", ".join(quoted(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    count = 0
    with connection.cursor() as cursor:
        while batch := [_prepared(fields, json.loads(line), cursor.db) for line in islice(lines, BATCH)]:
            cursor.executemany(f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({marks})", batch)
            count += len(batch)
    return count


def _prepared(fields: list[Any], row: list[Any], database: Any) -> list[Any]:
    return [field.get_db_prep_save(field.to_python(value), database) for field, value in zip(fields, row, strict=True)]
