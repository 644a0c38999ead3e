"""Erasing leads. The rows go by cascade; this also reaches what does not hang from them."""

from collections.abc import Collection

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.db.models import prefetch_related_objects
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from panel.privacy.contracts import contracts_to_keep
from panel.privacy.models import Erasure, KeptContract
from panel.privacy.vocabulary import forget_names
from plano.firms.models import Firm
from plano.lib.files import discard
from voice.call.services import close_abandoned_call
from voice.leads.models import Lead, Photo
from voice.leads.search import compact_index
from voice.leads.tasks import finish_lead
from voice.offers.mails import deliver
from voice.offers.models import Mail, SentVersion
from voice.quotes.models import Quote


def lock_leads(ids: Collection[int]) -> list[Lead]:
    """Locks leads in the order that an acceptance does, so that one under way is either kept or refused."""
    list(Quote.objects.select_for_update().filter(lead__in=ids).order_by("pk").values_list("pk"))
    return list(Lead.objects.select_for_update().filter(pk__in=ids).order_by("pk"))


@transaction.atomic
def erase_leads(firm: Firm, ids: Collection[int], reason: str, user: User | None = None) -> list[KeptContract]:
    """Erases leads, and returns the contracts that had to be kept. Safe to repeat."""
    leads = lock_leads(ids)
    if not leads:
        return []
    ids = [lead.pk for lead in leads]
    prefetch_related_objects(leads, "versions")
    kept = KeptContract.objects.bulk_create(contract for lead in leads for contract in contracts_to_keep(lead))
    versions = SentVersion.objects.filter(lead__in=ids)
    # A version takes its PDF with it, unless it no longer names it.
    kept_files = [contract.pdf.name for contract in kept]
    versions.filter(pdf__in=kept_files).update(pdf="")
    versions.filter(agreed_pdf__in=kept_files).update(agreed_pdf="")
    photos = Photo.objects.filter(lead__in=ids).values_list("image", flat=True)
    _queue_the_rest([*photos, *(name for names in versions.values_list("pdf", "agreed_pdf") for name in names if name)])
    forget_names(firm, leads)
    _drop_jobs(ids)
    logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Lead))
    logged.filter(object_id__in=list(map(str, ids))).delete()
    Lead.objects.filter(pk__in=ids).delete()
    Erasure.objects.create(firm=firm, user=user, reason=reason, leads=ids)
    return kept


@transaction.atomic
def erase_contracts(contracts: Collection[KeptContract]) -> None:
    if contracts:
        _queue_the_rest([contract.pdf.name for contract in contracts])
        KeptContract.objects.filter(pk__in=[contract.pk for contract in contracts]).delete()


def _queue_the_rest(files: list[str]) -> None:
    """Queues what an erasure leaves to the worker.

    Each file is deleted with its row, but storage may be down just then. The names are random, so a job may hold them.
    """
    if files:
        discard.enqueue(files)
    finish_erasure.enqueue()


def _drop_jobs(leads: list[int]) -> None:
    mails = list(Mail.objects.filter(lead__in=leads).values_list("pk", flat=True))
    for job, ids in ((finish_lead, leads), (close_abandoned_call, leads), (deliver, mails)):
        DBTaskResult.objects.filter(task_path=job.module_path, args_kwargs__args__0__in=ids).delete()


@task(priority=-1)
def finish_erasure() -> None:
    """Clears erased text out of the database's files.

    It rewrites the whole search index, so it waits for other jobs, and of many in a row only the last acts.
    """
    if DBTaskResult.objects.ready().filter(task_path=finish_erasure.module_path).exists():
        return
    compact_index()
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # The write-ahead log holds old copies of pages until it is emptied.
        with connection.cursor() as cursor:
            is_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_busy:
            raise TimeoutError("A reader held the write-ahead log.")
