from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from plano.ops.models import Tally
from plano.ops.schedule import chore

KEEP_SUCCESSFUL, KEEP_FAILED = timedelta(days=1), timedelta(days=14)


@chore(every=timedelta(hours=1))
@task()
def prune() -> None:
    now = timezone.now()
    DBTaskResult.objects.successful().filter(finished_at__lt=now - KEEP_SUCCESSFUL).delete()
    DBTaskResult.objects.failed().filter(finished_at__lt=now - KEEP_FAILED).delete()
    Tally.objects.filter(ends_at__lt=now.timestamp()).delete()
    call_command("clearsessions")
