from datetime import timedelta

from django_tasks import task

from panel.privacy.retention import apply_retention
from plano.firms.models import Firm
from plano.ops.schedule import chore


@chore(every=timedelta(days=1))
@task()
def apply_retention_periods() -> None:
    """Queues a job for each firm, so that one which fails holds up no other."""
    for firm_id in Firm.objects.values_list("pk", flat=True):
        apply_retention.enqueue(firm_id)
