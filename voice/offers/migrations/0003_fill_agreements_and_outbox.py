from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone


def fill(apps: Any, editor: Any) -> None:
    mails, versions = (apps.get_model("offers", name)._base_manager for name in ("Mail", "SentVersion"))
    leads, firms = apps.get_model("leads", "Lead")._base_manager, apps.get_model("firms", "Firm")._base_manager
    mails.update(firm=Subquery(leads.filter(pk=OuterRef("lead")).values("firm")))
    versions.update(logo=Subquery(firms.filter(pk=OuterRef("firm")).values("logo")))

    # A failure is news only while something can still be done about it.
    sent = mails.filter(status="sent")
    went_later = Exists(sent.filter(version=OuterRef("version"), kind=OuterRef("kind")))
    moot = Q(kind="offer") & (Q(version__replaced_at__isnull=False) | ~Q(version__answer=""))
    old = Q(queued_at__lt=timezone.now() - timedelta(days=30))
    mails.filter(went_later | moot | old, status="failed").update(dismissed=True)

    accepted = versions.filter(answer="accepted")
    accepted.filter(~Exists(sent.filter(version=OuterRef("pk"), kind="receipt"))).update(receipt_due=True)

    # A job won by hand was agreed on its last version. When is not known, only that it was after it was sent.
    by_hand = versions.filter(~Exists(accepted.filter(lead=OuterRef("lead"))), lead__status="won", replaced_at=None)
    by_hand.update(won_at=F("sent_at"), accepted_total=F("total"))

    # A version that is waiting for an answer starts from the options accepted before it.
    for version in versions.filter(answer="", won_at=None, replaced_at=None, version__gt=1).only("lead"):
        if picks := accepted.filter(lead=version.lead_id).order_by("-id").values_list("picks", flat=True).first():
            versions.filter(pk=version.pk).update(ticked=picks)


class Migration(migrations.Migration):
    dependencies = [("offers", "0002_agreements_and_outbox")]

    operations = [migrations.RunPython(fill)]
