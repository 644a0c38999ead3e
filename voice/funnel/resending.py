"""One visit to the public form is one lead for each job, however often the person goes back and sends it again."""

from django.db import transaction

from plano.firms.models import Firm
from voice.leads.consent import consent_wordings
from voice.leads.intake import KeyReused, Submission, replace_photos, submit_lead, submitted_with
from voice.leads.models import Lead
from voice.leads.orchestrator import form_transcript, try_pricing
from voice.quotes.models import Quote


def submit_or_correct(firm: Firm, submission: Submission, visit: str) -> tuple[Lead, bool]:
    """The lead, and whether an earlier one was corrected."""
    key = visit and f"{visit}:{submission.raw.tipo_reforma}"
    try:
        return submit_lead(firm, submission, key)[0], False
    except KeyReused:
        lead = _corrected(key, submission)
    if lead is None:
        return submit_lead(firm, submission, f"{visit}:{submission.fingerprint}")[0], False
    if submission.photos:
        replace_photos(lead, submission.photos)
    try_pricing(lead)
    return lead, True


@transaction.atomic
def _corrected(key: str, submission: Submission) -> Lead | None:
    if (found := submitted_with(key)) is None:
        return None
    Quote.objects.select_for_update().get(lead=found)
    lead = Lead.objects.select_for_update().get(pk=found.pk)
    is_same_person = submission.name == lead.name or submission.phone == lead.phone
    if not is_same_person or _is_taken_up(lead):
        return None
    lead.name, lead.phone, lead.email = submission.name, submission.phone, submission.email
    lead.set_answers(submission.raw)
    lead.fingerprint, lead.form_transcript = submission.fingerprint, form_transcript(lead.firm, submission.raw)
    lead.save()
    standing = {consent.purpose: consent.granted for consent in lead.consents.all()}
    for purpose, wording in consent_wordings(lead.firm).items():
        if (granted := submission.consents.get(purpose, False)) != standing.get(purpose):
            lead.consents.create(purpose=purpose, granted=granted, wording=wording)
    return lead


def _is_taken_up(lead: Lead) -> bool:
    """Then new answers would pull the ground from under the firm's work, or a call's."""
    return lead.status != Lead.Status.NEW or bool(lead.call_answers) or lead.quote.events.exclude(user=None).exists()
