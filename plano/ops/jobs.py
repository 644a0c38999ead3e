"""Running queued jobs at least once: again when they fail or their worker dies, up to a bound.

A worker holds a running job on a lease, which it renews while it lives. The job's `run_after` is when that lease ends.
"""

import logging
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any, cast

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskContext, TaskResultStatus
from django_tasks_db.models import DBTaskResult

from plano.ops.logs import silent_traceback

logger = logging.getLogger(__name__)
MAX_ATTEMPTS = 8
FIRST_PAUSE, PAUSE_GROWTH = timedelta(seconds=10), 3


class WorkerDied(Exception):
    """The job's lease ran out."""


def run_pending() -> None:
    """Runs every job that is due, those that they queue included."""
    while run_next():
        pass


def run_next() -> bool:
    """Runs the next job that is due, and returns whether there was one."""
    if (job := _claim()) is None:
        return False
    try:
        with _lease_renewed(job):
            context = [TaskContext(task_result=cast(Any, job.task_result))] if job.task.takes_context else []
            job.task.call(*context, *job.args_kwargs["args"], **job.args_kwargs["kwargs"])
    except Exception as error:
        _retry_or_give_up(job, error, FIRST_PAUSE * PAUSE_GROWTH ** (len(job.worker_ids) - 1))
    else:
        _while_held(job).update(status=TaskResultStatus.SUCCESSFUL, finished_at=timezone.now())
    return True


def recover_abandoned() -> None:
    for job in DBTaskResult.objects.running().filter(run_after__lte=timezone.now()):
        _retry_or_give_up(job, WorkerDied(), timedelta())


def _claim() -> DBTaskResult | None:
    # Looking first spares an idle worker SQLite's write lock.
    if not DBTaskResult.objects.ready().exists():
        return None
    with transaction.atomic():
        if job := DBTaskResult.objects.ready().get_locked():
            job.status, job.started_at, job.run_after = TaskResultStatus.RUNNING, timezone.now(), _lease_end()
            job.worker_ids.append(f"{socket.gethostname()}:{os.getpid()}")
            job.save(update_fields=["status", "started_at", "run_after", "worker_ids"])
    return job


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.PLANO_JOB_LEASE)


def _while_held(job: DBTaskResult) -> QuerySet[DBTaskResult]:
    """The job's row while this attempt holds it: empty once the attempt is given up for dead, or the job is erased."""
    return DBTaskResult.objects.running().filter(pk=job.pk, started_at=job.started_at)


@contextmanager
def _lease_renewed(job: DBTaskResult) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(settings.PLANO_JOB_LEASE / 4):
            with suppress(DatabaseError):
                _while_held(job).update(run_after=_lease_end())
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def _retry_or_give_up(job: DBTaskResult, error: Exception, pause: timedelta) -> None:
    attempt, now = len(job.worker_ids), timezone.now()
    logger.error("Job %s (%s) failed on attempt %s of %s", job.pk, job.task_path, attempt, MAX_ATTEMPTS, exc_info=error)
    last = attempt >= MAX_ATTEMPTS
    _while_held(job).update(
        status=TaskResultStatus.FAILED if last else TaskResultStatus.READY,
        finished_at=now if last else None,
        run_after=now + pause,
        exception_class_path=f"{type(error).__module__}.{type(error).__qualname__}",
        traceback=silent_traceback(error),
    )
