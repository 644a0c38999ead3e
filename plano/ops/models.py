from django.db import models


class Tally(models.Model):
    """How much of an allowance someone has used. The key is a keyed hash, so no address or user name is stored."""

    key = models.CharField(primary_key=True, max_length=32)
    used = models.BigIntegerField()
    ends_at = models.BigIntegerField(help_text="In Unix seconds.")

    def __str__(self) -> str:
        return self.key


class Chore(models.Model):
    """When a periodic job is next due, agreed between all the workers."""

    name = models.CharField(primary_key=True, max_length=200)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
