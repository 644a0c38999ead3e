from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from voice.leads.models import Lead
from voice.leads.tasks import lead_arrived
from voice.offers.mails import notify_firm
from voice.offers.models import Mail, SentVersion


@receiver(post_delete, sender=SentVersion)
def delete_pdf(instance: SentVersion, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.pdf.delete(save=False), robust=True)
    transaction.on_commit(lambda: instance.agreed_pdf.delete(save=False), robust=True)


@receiver(lead_arrived)
def announce_lead(lead: Lead, **kwargs: Any) -> None:
    notify_firm(lead, Mail.Kind.NEW_LEAD)
