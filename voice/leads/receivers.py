from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from voice.leads.models import Photo


@receiver(post_delete, sender=Photo)
def delete_photo_file(instance: Photo, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.image.delete(save=False), robust=True)
