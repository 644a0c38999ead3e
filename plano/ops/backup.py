"""A backup is one zip: a manifest, a file of JSON lines for each table, and the stored files.

It does not depend on the database or the storage, so it is also the way from SQLite to PostgreSQL and from a folder to
S3. The manifest names the migrations that had been applied, so a later release can restore it and carry on from there.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps.registry import Apps
from django.core.files.storage import default_storage
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from plano.ops.sequences import last_ids

MANIFEST = "manifest.json"
PASSING = {"sessions.Session", "ops.Tally", "web.SentForm"}


@dataclass
class Contents:
    made_at: datetime
    rows: int = 0
    files: int = 0
    missing_files: list[str] = field(default_factory=list)


def tables_of(apps: Apps) -> dict[str, type[models.Model]]:
    stored = (model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy)
    return {model._meta.label: model for model in stored if model._meta.managed}


def write_backup(output: IO[bytes]) -> Contents:
    """Writes a backup, which is safe while Plano runs: every table is read as it stood at one instant."""
    contents, columns, file_names = Contents(timezone.now()), {}, set()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        with _snapshot():
            loader = MigrationLoader(connection)
            applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
            tables = tables_of(loader.project_state(applied).apps)
            issued = last_ids(tables.values())
            for label, model in tables.items():
                if label not in PASSING:
                    columns[label] = [column.attname for column in model._meta.local_fields]
                    contents.rows += _write_table(archive, model, columns[label])
                    file_names |= _file_names(model)
        for name in sorted(file_names):
            _write_file(archive, name, contents)
        manifest = {
            "made_at": contents.made_at.isoformat(),
            "migrations": applied,
            "columns": columns,
            "last_ids": issued,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return contents


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        # Not `atomic`, which on SQLite takes the write lock and would stop the site meanwhile.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, model: Any, columns: list[str]) -> int:
    count = 0
    with archive.open(f"tables/{model._meta.label}.jsonl", "w", force_zip64=True) as table:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
            table.write(json.dumps(row, default=str).encode() + b"\n")
            count += 1
    return count


def _file_names(model: Any) -> set[str]:
    columns = [column.attname for column in model._meta.local_fields if isinstance(column, models.FileField)]
    return {name for column in columns for name in model._base_manager.values_list(column, flat=True) if name}


def _write_file(archive: ZipFile, name: str, contents: Contents) -> None:
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        contents.missing_files.append(name)
        return
    # A bare ZipInfo is stored as it is: pictures and PDFs are compressed already.
    with source, archive.open(ZipInfo(f"files/{name}"), "w") as target:
        shutil.copyfileobj(source, target)
    contents.files += 1
