"""A customer's submission becomes a lead, once."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO

from django.core.exceptions import ValidationError
from django.db import IntegrityError

from plano.firms.models import Firm
from plano.lib.files import StoreFailed, atomic_with_files, discard
from plano.lib.images import clean_image
from voice.leads.consent import consent_wordings
from voice.leads.models import Consent, Lead, Photo, photo_path
from voice.leads.orchestrator import form_transcript, try_pricing
from voice.leads.tasks import finish_lead
from voice.preferences.shapes import RawCallData
from voice.quotes.budgets import blank_quote

logger = logging.getLogger(__name__)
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
    try:
        _save(lead, submission, _named(submission.photos))
    except StoreFailed:
        logger.exception("A lead is kept without its photos")
        lead.photos_failed = True
        _save(lead, submission, {})
    return lead


def _save(lead: Lead, submission: Submission, photos: Mapping[str, bytes]) -> None:
    firm = lead.firm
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


def add_photos(lead: Lead, images: Sequence[bytes], *, by_firm: bool = False, instead: bool = False) -> None:
    """Safe to repeat: a photo that the lead already has is not added again. `instead` deletes its sender's others."""
    photos = _named(images)
    with atomic_with_files(photos):
        Lead.objects.select_for_update().get(pk=lead.pk)
        wanted = tuple(map(_ending, photos))
        for photo in lead.photos.filter(by_firm=by_firm) if instead else ():
            if not photo.image.name.endswith(wanted):
                photo.delete()
        held = tuple(_ending(name) for name in lead.photos.filter(by_firm=by_firm).values_list("image", flat=True))
        if repeated := [name for name in photos if name.endswith(held)]:
            discard.enqueue(repeated)
        _check_photo_count(len(held) + len(photos) - len(repeated))
        _attach(lead, {name: image for name, image in photos.items() if name not in repeated}, by_firm)
        if not by_firm:
            Lead.objects.filter(pk=lead.pk).update(photos_failed=False)


def replace_photos(lead: Lead, images: Sequence[bytes]) -> bool:
    """Whether the new ones could be stored. If not, the lead keeps those that it had, and is marked."""
    try:
        add_photos(lead, images, instead=True)
    except StoreFailed:
        logger.exception("A lead is corrected without its photos")
        Lead.objects.filter(pk=lead.pk).update(photos_failed=True)
        return False
    return True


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
