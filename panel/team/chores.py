from datetime import timedelta

from django.utils import timezone
from django_tasks import task

from panel.team.models import Invitation
from plano.ops.schedule import chore

SHOWN_AS_EXPIRED = timedelta(days=30)


@chore(every=timedelta(days=1))
@task()
def forget_old_invitations() -> None:
    Invitation._base_manager.filter(expires_at__lt=timezone.now() - SHOWN_AS_EXPIRED).delete()
