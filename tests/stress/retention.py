"""`python -m tests.stress.retention`: years pass over a seeded firm. Prints whether retention did its work, and how."""

import json
import time
from datetime import datetime, timedelta
from unittest.mock import patch

import django
from django.utils import timezone
from django_scopes import scopes_disabled

BATCHES = 10
SLOWEST_BATCH = 5
"""Seconds. On SQLite a customer's submission waits for the batch in hand."""


def days_later(days):
    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(days=days)

    return patch.object(timezone, "datetime", Later)


def seconds(job):
    began = time.perf_counter()
    job.call(1)
    return time.perf_counter() - began


def main():
    from panel.privacy.models import Expiry
    from panel.privacy.retention import BATCH, apply_retention, erase_due
    from voice.leads.models import Lead

    won = Lead.objects.filter(status=Lead.Status.WON)
    count, kept = Lead.objects.count(), won.count()
    with days_later(3 * 366):
        first, warned = seconds(apply_retention), Expiry.objects.count()
    batches = min(BATCHES, warned // BATCH)
    with days_later(3 * 366 + 61):
        daily, slowest = seconds(apply_retention), max(seconds(erase_due) for _ in range(batches))
    erased = count - Lead.objects.count()
    right = (warned, erased, won.count()) == (count - kept, batches * BATCH, kept)
    text = (
        f"retention over {count:,} leads: {warned:,} announced in {first:.1f} s and looked over again in {daily:.1f} s;"
        f" the first {erased:,} erased, {BATCH} at a time in {slowest:.2f} s at most"
    )
    print(json.dumps([right and slowest < SLOWEST_BATCH, text]))


if __name__ == "__main__":
    django.setup()
    with scopes_disabled():
        main()
