from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from voice.offers.models import SentVersion


@receiver(post_delete, sender=SentVersion)
def delete_pdf(instance: SentVersion, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.pdf.delete(save=False))
