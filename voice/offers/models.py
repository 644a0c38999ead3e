from dataclasses import replace
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.budget.result import Partida
from plano.firms.models import Firm, new_token
from plano.web.fields import CentsField
from plano.web.links import public_url
from voice.leads.models import Lead
from voice.quotes.offer import Offer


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


def pdf_path(version: "SentVersion", filename: str) -> str:
    return f"offers/{new_token()}.pdf"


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
    accepted_total = CentsField("total aceptado", null=True)
    answer_unread = models.BooleanField(default=False, help_text="Nobody in the firm has opened the answer yet.")

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "versión enviada"
        verbose_name_plural = "versiones enviadas"
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["firm", "sent_at"]),
            models.Index(fields=["firm"], condition=models.Q(answer_unread=True), name="unread_answers"),
        ]
        constraints = [
            models.UniqueConstraint("firm", "number", "version", name="one_offer_per_number"),
            models.UniqueConstraint("lead", condition=models.Q(replaced_at=None), name="one_current_version"),
        ]

    def __str__(self) -> str:
        return f"Presupuesto {self.number}" + (f", versión {self.version}" if self.version > 1 else "")

    @cached_property
    def offer(self) -> Offer:
        return Offer.from_wire(self.offer_data)

    @cached_property
    def agreed_offer(self) -> Offer:
        """With the optional lines that the client picked, once they have accepted."""
        return replace(self.offer, budget=self.offer.budget.choosing(self.picks))

    @property
    def picked_lines(self) -> list[Partida]:
        return [line for line in self.agreed_offer.budget.charged if line.key in self.picks]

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
    def is_expired(self) -> bool:
        return not self.answer and timezone.localdate() > self.valid_until

    @property
    def is_open(self) -> bool:
        """The client can still accept or refuse it."""
        return not (self.answer or self.replaced_at or self.is_expired)

    @property
    def state(self) -> str:
        if self.answer:
            return self.get_answer_display()
        if self.replaced_at:
            return "Sustituido"
        return "Caducado" if self.is_expired else "Visto" if self.seen_at else "Sin abrir"


class Mail(models.Model):
    """One message about a lead, and how it fared. Its job carries only this row's id."""

    class Kind(models.TextChoices):
        OFFER = "offer", "Presupuesto para el cliente"
        RECEIPT = "receipt", "Confirmación para el cliente"
        NEW_LEAD = "new_lead", "Aviso de solicitud nueva"
        ANSWER = "answer", "Aviso de respuesta"
        CHANGE = "change", "Aviso de petición de cambios"

    class Status(models.TextChoices):
        QUEUED = "queued", "En cola"
        SENT = "sent", "Enviado"
        FAILED = "failed", "No ha salido"

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="mails", verbose_name="solicitud")
    version = models.ForeignKey(SentVersion, models.CASCADE, null=True, related_name="mails", verbose_name="versión")
    kind = models.CharField("tipo", max_length=8, choices=Kind)
    to = models.EmailField("para", blank=True, help_text="Vacío en los avisos, que van a la empresa.")
    note = models.TextField("mensaje", blank=True)
    status = models.CharField("estado", max_length=8, choices=Status, default=Status.QUEUED)
    failure = models.CharField("causa del fallo", max_length=200, blank=True)
    queued_at = models.DateTimeField("encolado", default=timezone.now)
    tries = models.PositiveSmallIntegerField("intentos", default=0)
    tried_at = models.DateTimeField("último intento", null=True)

    objects = ScopedManager(firm="lead__firm")

    class Meta:
        verbose_name = "correo"
        ordering = ["-id"]
        constraints = [models.UniqueConstraint("lead", condition=models.Q(kind="new_lead"), name="one_notice_per_lead")]

    def __str__(self) -> str:
        return self.get_kind_display()
