from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django_scopes import ScopedManager

from plano.firms.models import Firm, new_token
from plano.web.fields import CentsField
from plano.web.links import public_url
from voice.leads.models import Lead, Photo
from voice.offers.outline import outline_of
from voice.offers.withdrawal import last_day
from voice.quotes.offer import Offer
from voice.quotes.work_lines import WorkLine


class Series(models.Model):
    """The last number that a firm gave out in a year. It outlives erased quotes, so no number is used twice."""

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    year = models.PositiveSmallIntegerField("año")
    last = models.PositiveIntegerField("último número", default=0)

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "numeración"
        verbose_name_plural = "numeraciones"
        constraints = [models.UniqueConstraint("firm", "year", name="one_series_per_year")]

    def __str__(self) -> str:
        return f"Numeración de {self.year}"

    @property
    def next_number(self) -> str:
        return f"{self.year}-{self.last + 1:04}"


def pdf_path(version: "SentVersion", filename: str) -> str:
    return f"offers/{new_token()}.pdf"


class SentVersions(models.Manager):
    def agreed(self, **which: Any) -> models.QuerySet:
        """Accepted by the client or given as agreed by the firm, and not withdrawn. A lead's newest is in force."""
        return self.filter(Q(answer=SentVersion.Answer.ACCEPTED) | Q(won_at__isnull=False), withdrawn_at=None, **which)


class SentVersion(models.Model):
    """A quote as it went to the client. What was sent never changes; what became of it is written once."""

    class Answer(models.TextChoices):
        ACCEPTED = "accepted", "Aceptado"
        REFUSED = "refused", "Rechazado"

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    lead = models.ForeignKey(Lead, models.CASCADE, related_name="versions", verbose_name="solicitud")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    number = models.CharField("número", max_length=16)
    version = models.PositiveIntegerField("versión")
    revision = models.PositiveIntegerField("revisión del presupuesto")
    offer_data = models.JSONField()
    qualities = models.JSONField(null=True, help_text="The three qualities compared, if the firm included them.")
    pdf = models.FileField(upload_to=pdf_path)
    logo = models.CharField(max_length=100, blank=True, help_text="The name of the file that its PDF shows.")
    total = CentsField("total")
    valid_until = models.DateField("válido hasta")
    sent_at = models.DateTimeField("enviado", default=timezone.now)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="enviado por"
    )

    seen_at = models.DateTimeField("visto", null=True)
    replaced_at = models.DateTimeField("sustituido", null=True)
    followed_up_at = models.DateTimeField("último seguimiento", null=True)

    answer = models.CharField("respuesta", max_length=8, choices=Answer, blank=True)
    answered_at = models.DateTimeField("respondido", null=True)
    answered_by = models.CharField("nombre de quien responde", max_length=120, blank=True)
    witness = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="desde la sesión de"
    )
    comment = models.TextField("comentario del cliente", blank=True)
    picks = models.JSONField("opcionales elegidos", default=list)
    """Until it is agreed itself, those of the agreement that it would change. `total` counts them."""
    ticked = models.JSONField(null=True, help_text="The options that the client has ticked so far, if they have.")
    accepted_total = CentsField("total aceptado", null=True)
    answer_unread = models.BooleanField(default=False, help_text="Nobody in the firm has opened the answer yet.")
    early_start = models.BooleanField("pide empezar dentro del plazo de desistimiento", default=False)
    won_at = models.DateTimeField("dado por acordado", null=True)
    withdrawn_at = models.DateTimeField("desistido", null=True)
    withdrawn_by = models.CharField("nombre de quien desiste", max_length=120, blank=True)
    agreed_pdf = models.FileField(upload_to=pdf_path, blank=True, help_text="Read it through `documents.agreed_pdf`.")
    receipt_due = models.BooleanField("falta entregar el justificante", default=False)

    objects = ScopedManager(firm="firm", _manager_class=SentVersions)

    class Meta:
        verbose_name = "versión enviada"
        verbose_name_plural = "versiones enviadas"
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["firm", "sent_at"]),
            models.Index(fields=["firm"], condition=Q(answer_unread=True), name="unread_answers"),
            models.Index(fields=["firm"], condition=Q(receipt_due=True), name="receipts_due"),
        ]
        constraints = [
            models.UniqueConstraint("firm", "number", "version", name="one_offer_per_number"),
            models.UniqueConstraint("lead", condition=Q(replaced_at=None), name="one_current_version"),
        ]

    def __str__(self) -> str:
        return f"Presupuesto {self.number}" + (f", versión {self.version}" if self.version > 1 else "")

    @cached_property
    def offer(self) -> Offer:
        return Offer.from_wire(self.offer_data)

    @cached_property
    def agreed_offer(self) -> Offer:
        """The offer with the picked options charged."""
        return replace(self.offer, budget=self.offer.budget.choosing(self.picks))

    def photos(self) -> models.QuerySet[Photo]:
        """The photos that this version was sent with, less any deleted since."""
        return self.lead.photos.filter(image__in=self.offer.photos)

    @property
    def picked_lines(self) -> list[WorkLine]:
        """A line for each picked option, as it was offered."""
        return [line for line in outline_of(self.offer).optional.lines if not set(line.keys).isdisjoint(self.picks)]

    @property
    def url(self) -> str:
        return public_url("offers:page", self.token)

    @property
    def filename(self) -> str:
        return f"presupuesto-{self.number}-v{self.version}"

    @property
    def is_accepted(self) -> bool:
        return self.answer == self.Answer.ACCEPTED

    @property
    def was_agreed(self) -> bool:
        return self.is_accepted or bool(self.won_at)

    @property
    def is_agreed(self) -> bool:
        return self.was_agreed and not self.withdrawn_at

    @property
    def amount(self) -> int:
        return self.total if self.accepted_total is None else self.accepted_total

    @property
    def last_day_to_withdraw(self) -> date | None:
        """The last day on which the client may withdraw, or None where there is no such right, or no longer."""
        if not (self.is_accepted and self.answered_at) or self.withdrawn_at:
            return None
        day = last_day(timezone.localdate(self.answered_at))
        return day if timezone.localdate() <= day and self.offer.off_premises else None

    @property
    def is_expired(self) -> bool:
        return not (self.answer or self.won_at) and timezone.localdate() > self.valid_until

    @property
    def is_open(self) -> bool:
        """The client can still accept or refuse it."""
        return not (self.answer or self.replaced_at or self.withdrawn_at or self.is_expired)

    @property
    def state(self) -> str:
        if self.withdrawn_at:
            return "Desistido"
        if self.won_at and not self.is_accepted:
            return "Acordado"
        if self.answer:
            return self.get_answer_display()
        if self.replaced_at:
            return "Sustituido"
        if self.is_expired or self.seen_at:
            return "Caducado" if self.is_expired else "Visto"
        mails = list(self.mails.filter(kind=Mail.Kind.OFFER))
        if not mails or any(mail.status == Mail.Status.SENT for mail in mails):
            return "Sin abrir"
        return "Correo en cola" if mails[0].is_on_its_way else "El correo no ha salido"


PATIENCE = timedelta(seconds=90)
"""A running worker takes a mail within a second of its being due, or a little later behind other jobs."""


class Mails(models.Manager):
    def troubled(self) -> models.QuerySet:
        """The mails that should have gone by now, and that nobody has dealt with."""
        unsent = self.filter(dismissed=False).exclude(status=Mail.Status.SENT)
        return unsent.filter(~Q(failure="") | Q(queued_at__lt=timezone.now() - PATIENCE))


class Mail(models.Model):
    """One message, and how it fared. Its letter is written as it leaves, so no link is stored here or in its job."""

    class Kind(models.TextChoices):
        OFFER = "offer", "Presupuesto para el cliente"
        RECEIPT = "receipt", "Justificante de la aceptación"
        WITHDRAWAL_RECEIPT = "withdrawal_receipt", "Justificante del desistimiento"
        NEW_LEAD = "new_lead", "Aviso de solicitud nueva"
        ANSWER = "answer", "Aviso de respuesta"
        CHANGE = "change", "Aviso de petición de cambios"
        WITHDRAWAL = "withdrawal", "Aviso de desistimiento"
        INVITATION = "invitation", "Invitación al equipo"
        PASSWORD = "password", "Enlace para cambiar una contraseña"
        RETENTION = "retention", "Aviso de borrado de solicitudes antiguas"

    class Status(models.TextChoices):
        QUEUED = "queued", "En cola"
        SENT = "sent", "Enviado"
        FAILED = "failed", "No ha salido"

    RECEIPTS = Kind.RECEIPT, Kind.WITHDRAWAL_RECEIPT

    firm = models.ForeignKey(Firm, models.CASCADE, null=True, related_name="+", verbose_name="empresa")
    """None for the operator's staff."""
    lead = models.ForeignKey(Lead, models.CASCADE, null=True, related_name="mails", verbose_name="solicitud")
    version = models.ForeignKey(SentVersion, models.CASCADE, null=True, related_name="mails", verbose_name="versión")
    kind = models.CharField("tipo", max_length=20, choices=Kind)
    about = models.CharField("referencia", max_length=20, blank=True, help_text="La invitación, la cuenta o el día.")
    to = models.EmailField("para", blank=True, help_text="Solo en los que van a un cliente.")
    note = models.TextField("mensaje", blank=True)
    status = models.CharField("estado", max_length=8, choices=Status, default=Status.QUEUED)
    failure = models.CharField("causa del fallo", max_length=200, blank=True)
    queued_at = models.DateTimeField("encolado", default=timezone.now)
    tries = models.PositiveSmallIntegerField("intentos", default=0)
    tried_at = models.DateTimeField("último intento", null=True)
    retry_at = models.DateTimeField("próximo intento", null=True)
    dismissed = models.BooleanField("ya no hace falta", default=False)
    link_ended = models.BooleanField("su enlace se anuló", default=False)

    objects = ScopedManager(firm="firm", _manager_class=Mails)

    class Meta:
        verbose_name = "correo"
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["firm"], condition=Q(dismissed=False) & ~Q(status="sent"), name="unsent_mails"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.lead:
            self.firm_id = self.lead.firm_id
        super().save(*args, **kwargs)

    @property
    def is_stalled(self) -> bool:
        """Nothing is taking it from the queue."""
        return self.status == self.Status.QUEUED and (self.retry_at or self.queued_at) < timezone.now() - PATIENCE

    @property
    def is_on_its_way(self) -> bool:
        return self.status == self.Status.QUEUED and not (self.failure or self.is_stalled)

    @property
    def is_troubled(self) -> bool:
        return not (self.status == self.Status.SENT or self.dismissed or self.is_on_its_way)
