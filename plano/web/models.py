from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that is acting or has acted. What it said is kept only as a keyed hash."""

    key = models.CharField(primary_key=True, max_length=64)
    page = models.CharField(max_length=64, db_index=True)
    led_to = models.TextField(blank=True, help_text="Empty while its view runs.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
