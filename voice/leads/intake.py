"""A customer's submission becomes a lead, once."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO

from django.core.exceptions import ValidationError
from django.db import IntegrityError

from plano.firms.models import Firm
from plano.lib.files import atomic_with_files, discard
from plano.lib.images import clean_image
from voice.leads.consent import consent_wordings
from voice.leads.models import Consent, Lead, Photo, photo_path
from voice.leads.orchestrator import form_transcript, try_pricing
from voice.leads.tasks import finish_lead
from voice.preferences.shapes import RawCallData
from voice.quotes.budgets import blank_quote

MAX_PHOTOS = 20
PHOTO_SIDE = 2000
EXTENT = ("extension", "trabajos")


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
        # Left out while unanswered, so that a retry still finds a lead that was stored before they were asked.
        answers = {name: value for name, value in self.raw.to_wire().items() if value or name not in EXTENT}
        content = [self.name, self.phone, self.email, answers, self.consents, list(map(len, self.photos))]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def clean_photos(uploads: Sequence[IO[bytes]]) -> list[bytes]:
    _check_photo_count(len(uploads))
    return [clean_image(upload, longest_side=PHOTO_SIDE) for upload in uploads]


def _check_photo_count(count: int) -> None:
    if count > MAX_PHOTOS:
        raise ValidationError(f"Caben {MAX_PHOTOS} fotos como mucho.", code="too_many")


def submit_lead(firm: Firm, submission: Submission, key: str = "") -> tuple[Lead, bool]:
    """The lead, and whether it is new. Only the client's own key finds an earlier one: never a phone or an email."""
    lead = submitted_with(key) if key else None
    created = lead is None
    if lead is None:
        try:
            lead = _store(firm, submission, key)
        except IntegrityError:
            if (lead := submitted_with(key)) is None:
                raise
            created = False
    if lead.fingerprint != submission.fingerprint:
        raise KeyReused
    if not lead.quote.priced_at:
        try_pricing(lead, once=True)
    return lead, created


def submitted_with(key: str) -> Lead | None:
    # The index leaves out empty keys, and SQLite reads every lead unless the query does so too.
    return next(iter(Lead.objects.filter(idempotency_key=key).exclude(idempotency_key="").order_by()), None)


def _store(firm: Firm, submission: Submission, key: str) -> Lead:
    lead = Lead(firm=firm, name=submission.name, phone=submission.phone, email=submission.email)
    lead.idempotency_key, lead.fingerprint = key, submission.fingerprint
    lead.set_answers(submission.raw)
    lead.form_transcript = form_transcript(firm, submission.raw)
    photos = _named(submission.photos)
    with atomic_with_files(photos):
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


def add_photos(lead: Lead, images: Sequence[bytes], *, by_firm: bool = False) -> None:
    """Safe to repeat: a photo that the lead already has is not added again."""
    photos = _named(images)
    with atomic_with_files(photos):
        Lead.objects.select_for_update().get(pk=lead.pk)
        held = tuple(_ending(name) for name in lead.photos.filter(by_firm=by_firm).values_list("image", flat=True))
        if repeated := [name for name in photos if name.endswith(held)]:
            discard.enqueue(repeated)
        _check_photo_count(len(held) + len(photos) - len(repeated))
        _attach(lead, {name: image for name, image in photos.items() if name not in repeated}, by_firm)


def replace_photos(lead: Lead, images: Sequence[bytes]) -> None:
    wanted = tuple(map(_ending, _named(images)))
    for photo in lead.photos.filter(by_firm=False):
        if not photo.image.name.endswith(wanted):
            photo.delete()
    add_photos(lead, images)


def _named(images: Sequence[bytes]) -> dict[str, bytes]:
    """Each name is random, and ends in a digest of its picture."""
    stems = (photo_path(Photo(), "foto.jpg").removesuffix(".jpg") for _ in images)
    return {
        f"{stem}.{hashlib.sha256(image).hexdigest()[:16]}.jpg": image for stem, image in zip(stems, images, strict=True)
    }


def _ending(name: str) -> str:
    return name.partition(".")[2] if name.count(".") > 1 else name


def _attach(lead: Lead, photos: Mapping[str, bytes], by_firm: bool = False) -> None:
    Photo._base_manager.bulk_create(Photo(lead=lead, image=name, by_firm=by_firm) for name in photos)
