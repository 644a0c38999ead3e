"""A customer's submission becomes a lead, once."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction

from plano.firms.models import Firm
from plano.images import clean_image
from voice.leads.consent import consent_wordings
from voice.leads.models import Consent, Lead, Photo
from voice.leads.orchestrator import form_transcript, try_pricing
from voice.leads.tasks import finish_lead
from voice.preferences.shapes import RawCallData
from voice.quotes.budgets import blank_quote

MAX_PHOTOS = 20
PHOTO_SIDE = 2000


class KeyReused(Exception):
    """The idempotency key already belongs to a different submission."""


@dataclass(frozen=True)
class Submission:
    name: str
    phone: str
    email: str
    raw: RawCallData
    consents: Mapping[str, bool]
    photos: Sequence[bytes] = field(default=(), repr=False)

    @property
    def fingerprint(self) -> str:
        content = [self.name, self.phone, self.email, self.raw.to_wire(), self.consents, list(map(len, self.photos))]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def clean_photos(uploads: Sequence[IO[bytes]]) -> list[bytes]:
    _check_photo_count(len(uploads))
    return [clean_image(upload, longest_side=PHOTO_SIDE) for upload in uploads]


def _check_photo_count(count: int) -> None:
    if count > MAX_PHOTOS:
        raise ValidationError(f"Caben {MAX_PHOTOS} fotos como mucho.", code="too_many")


def submit_lead(firm: Firm, submission: Submission, key: str = "") -> tuple[Lead, bool]:
    """The lead, and whether it is new. Only the client's own key finds an earlier one: never a phone or an email."""
    lead = Lead.objects.filter(idempotency_key=key).first() if key else None
    created = lead is None
    if lead is None:
        try:
            lead = _store(firm, submission, key)
        except IntegrityError:
            lead, created = Lead.objects.get(idempotency_key=key), False
    if lead.fingerprint != submission.fingerprint:
        raise KeyReused
    if not lead.quote.priced_at:
        try_pricing(lead, once=True)
    return lead, created


def _store(firm: Firm, submission: Submission, key: str) -> Lead:
    lead = Lead(firm=firm, name=submission.name, phone=submission.phone, email=submission.email)
    lead.idempotency_key, lead.fingerprint = key, submission.fingerprint
    lead.set_answers(submission.raw)
    lead.form_transcript = form_transcript(firm, submission.raw)
    with _stored_photos(submission.photos) as photos, transaction.atomic():
        lead.save()
        blank_quote(firm, lead=lead, raw_data=submission.raw.to_wire()).save()
        lead.consents.bulk_create(
            Consent(lead=lead, purpose=purpose, granted=submission.consents.get(purpose, False), wording=wording)
            for purpose, wording in consent_wordings(firm).items()
        )
        _attach(lead, photos)
        # Queued with the lead itself, so that it gets its budget even if this process dies now.
        finish_lead.enqueue(lead.pk)
    return lead


def add_photos(lead: Lead, images: Sequence[bytes]) -> None:
    with _stored_photos(images) as photos, transaction.atomic():
        Lead.objects.select_for_update().get(pk=lead.pk)
        _check_photo_count(lead.photos.count() + len(photos))
        _attach(lead, photos)


@contextmanager
def _stored_photos(images: Sequence[bytes]) -> Iterator[list[Photo]]:
    """Files are written before the transaction, to keep it short, and removed if it fails."""
    photos = []
    try:
        for image in images:
            photos.append(Photo())
            photos[-1].image.save("foto.jpg", ContentFile(image), save=False)
        yield photos
    except Exception:
        for photo in photos:
            photo.image.delete(save=False)
        raise


def _attach(lead: Lead, photos: list[Photo]) -> None:
    for photo in photos:
        photo.lead = lead
    lead.photos.bulk_create(photos)
