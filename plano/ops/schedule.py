"""Periodic jobs. An app declares its own in a module named `chores`, with `@chore(every=...)` above `@task()`."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from plano.ops.models import Chore

Task = TypeVar("Task")
_periods: dict[Any, timedelta] = {}


def chore(*, every: timedelta) -> Callable[[Task], Task]:
    def register(task: Task) -> Task:
        _periods[task] = every
        return task

    return register


def queue_due_chores() -> None:
    """Of the workers that find a chore due, only the one that moves its date queues it."""
    autodiscover_modules("chores")
    now = timezone.now()
    for task, period in _periods.items():
        row, _ = Chore.objects.get_or_create(name=task.module_path, defaults={"due_at": now})
        if row.due_at <= now:
            with transaction.atomic():
                if Chore.objects.filter(pk=row.pk, due_at__lte=now).update(due_at=now + period):
                    task.enqueue()
