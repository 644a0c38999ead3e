"""Files and the rows that name them live in two stores. No crash may leave a file that nothing names."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.db import transaction
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

GRACE = timedelta(minutes=10)


class StoreFailed(Exception):
    """The disk or the bucket did not take a file, and no row was saved."""


@task()
def discard(names: list[str]) -> None:
    for name in names:
        default_storage.delete(name)


@contextmanager
def atomic_with_files(files: Mapping[str, bytes]) -> Iterator[None]:
    """Stores files under their new, random names, and then opens the transaction in which to save their rows.

    Their deletion is queued before they are written, and that transaction calls it off.
    """
    if not files:
        with transaction.atomic():
            yield
        return
    job = discard.using(run_after=timezone.now() + GRACE).enqueue(list(files))
    deletion = DBTaskResult.objects.filter(pk=job.id)
    try:
        _store(files)
        with transaction.atomic():
            if not deletion.select_for_update().filter(started_at=None):
                raise TimeoutError("The files took so long to store that their deletion has begun.")
            deletion.delete()
            yield
    except Exception:
        # A commit can succeed and its answer be lost, so the database is asked. A deletion that fails stays queued.
        with suppress(Exception):
            if deletion.exists():
                discard.call(list(files))
        raise


def _store(files: Mapping[str, bytes]) -> None:
    try:
        for name, content in files.items():
            default_storage.save(name, ContentFile(content))
    except Exception as error:  # Each storage has exceptions of its own, with no common base.
        raise StoreFailed from error


class NamelessUploadHandler(FileUploadHandler):
    """Keeps a large upload in a file with no name. Django's has one, and outlives a process that is killed."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = tempfile.TemporaryFile()  # noqa: SIM115  # Django closes it with the request.

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size, self.charset)
