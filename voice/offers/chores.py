from datetime import timedelta

from django.utils import timezone
from django_tasks import task

from plano.ops.schedule import chore
from voice.offers.models import Mail

KEPT_FOR = timedelta(days=60)


@chore(every=timedelta(days=1))
@task()
def forget_old_mail() -> None:
    """Mail about a lead goes with its lead."""
    Mail._base_manager.filter(lead=None, queued_at__lt=timezone.now() - KEPT_FOR).delete()
