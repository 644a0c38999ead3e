from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.budget.limits import MAX_M2, MAX_TEXT, MIN_M2
from plano.budget.provinces import PROVINCES
from plano.budget.vocabulary import Autor, Calidad, Extension, TipoReforma, Urgencia
from plano.firms.models import Firm, new_token
from plano.lib.search import search_text
from plano.web.fields import CentsField, FigureField, NifField, PhoneField
from voice.preferences.shapes import RawCallData


class Lead(models.Model):
    class Status(models.TextChoices):
        NEW = "new", "Nueva"
        SENT = "sent", "Enviada"
        SEEN = "seen", "Vista"
        WON = "won", "Ganada"
        LOST = "lost", "Perdida"

    class Origin(models.TextChoices):
        FORM = "form", "Formulario"
        PANEL = "panel", "Creada por la empresa"

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    idempotency_key = models.CharField(max_length=200, blank=True, editable=False)
    fingerprint = models.CharField(max_length=64, blank=True, editable=False)
    origin = models.CharField("origen", max_length=8, choices=Origin, default=Origin.FORM, editable=False)
    status = models.CharField("estado", max_length=8, choices=Status, default=Status.NEW)
    created_at = models.DateTimeField("recibida", default=timezone.now, editable=False)

    name = models.CharField("nombre", max_length=120)
    phone = PhoneField("teléfono", max_length=20, blank=True)
    email = models.EmailField("correo", blank=True)
    nif = NifField("NIF", max_length=20, blank=True)
    address = models.CharField("dirección de la obra", max_length=200, blank=True)

    # The form's answers
    tipo_reforma = models.CharField("qué se reforma", max_length=12, choices=TipoReforma.choices())
    m2_suelo = FigureField(
        "superficie (m²)",
        max_digits=6,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(MIN_M2), MaxValueValidator(MAX_M2)],
    )
    otras_estancias = models.JSONField("otras estancias", default=list, blank=True, editable=False)
    extension = models.CharField("alcance de la obra", max_length=8, blank=True, choices=Extension.choices())
    trabajos = models.JSONField("trabajos marcados", default=list, blank=True, editable=False)
    provincia = models.CharField("provincia", max_length=2, blank=True, choices=PROVINCES)
    calidad = models.CharField("calidad", max_length=8, blank=True, choices=Calidad.choices())
    urgencia = models.CharField("urgencia", max_length=8, blank=True, choices=Urgencia.choices())
    estructural = models.BooleanField("obra estructural", null=True, blank=True)
    presupuesto_target = CentsField("presupuesto objetivo (€)", null=True, blank=True)
    taste_text = models.TextField("cómo lo imagina", max_length=MAX_TEXT, blank=True)
    form_transcript = models.JSONField(default=list, editable=False)

    # A call's answers sit beside the form's, so that a withdrawal of consent erases exactly them.
    call_answers = models.JSONField(null=True, editable=False)
    call_transcript = models.JSONField(default=list, editable=False)

    pricing_failed = models.BooleanField("falló el cálculo", default=False, editable=False)
    photos_failed = models.BooleanField("sus fotos no se guardaron", default=False, editable=False)
    search_text = models.TextField(default="", editable=False)

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "solicitud"
        verbose_name_plural = "solicitudes"
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["firm", "-id"]),
            models.Index(fields=["firm", "status", "-id"]),
            models.Index(fields=["firm", "tipo_reforma", "-id"]),
        ]
        constraints = [
            models.UniqueConstraint(
                "firm", "idempotency_key", condition=~models.Q(idempotency_key=""), name="one_lead_per_submission"
            )
        ]

    def __str__(self) -> str:
        # No name: this text ends up in the admin's log, which erasing the person does not reach.
        return f"Solicitud {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive_fields()
        super().save(*args, **kwargs)

    def derive_fields(self) -> None:
        place = self.address, PROVINCES.get(self.provincia, "")
        job = self.get_tipo_reforma_display(), self.raw.taste_text
        self.search_text = search_text(self.name, self.phone, self.email, self.nif, *place, *job)

    @property
    def form_raw(self) -> RawCallData:
        return RawCallData.from_wire(
            {
                "tipoReforma": self.tipo_reforma,
                "m2Suelo": self.m2_suelo,
                "calidad": self.calidad or None,
                "estructural": self.estructural,
                "urgencia": self.urgencia or None,
                "presupuestoTarget": self.presupuesto_target,
                "tasteText": self.taste_text,
                "provincia": self.provincia,
                "otrasEstancias": self.otras_estancias,
                "extension": self.extension or None,
                "trabajos": self.trabajos,
                "autor": Autor.EMPRESA if self.origin == Lead.Origin.PANEL else Autor.CLIENTE,
            }
        )

    @property
    def raw(self) -> RawCallData:
        """What the budget is made from. A call starts from the form's answers, so its own hold them all."""
        if not self.call_answers:
            return self.form_raw
        return RawCallData.from_wire(self.call_answers | {"provincia": self.provincia})

    def set_answers(self, raw: RawCallData) -> None:
        self.tipo_reforma, self.m2_suelo, self.provincia = raw.tipo_reforma.value, raw.m2_suelo, raw.provincia or ""
        self.calidad, self.urgencia, self.estructural = str(raw.calidad or ""), str(raw.urgencia or ""), raw.estructural
        self.presupuesto_target, self.taste_text = raw.presupuesto_target, raw.taste_text
        self.otras_estancias = raw.to_wire()["otrasEstancias"]
        self.extension, self.trabajos = str(raw.extension or ""), list(raw.trabajos)


class LeadRecord(models.Model):
    """Something kept about a lead, and erased with it."""

    lead: Any
    objects = ScopedManager(firm="lead__firm")

    class Meta:
        abstract = True


class Consent(LeadRecord):
    class Purpose(models.TextChoices):
        QUOTE = "presupuesto", "Preparar el presupuesto"
        CALL = "llamada", "Recibir una llamada del asistente"
        MARKETING = "comercial", "Recibir ofertas"
        RECORDING = "grabacion", "Grabar y transcribir la conversación"

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="consents")
    purpose = models.CharField("finalidad", max_length=12, choices=Purpose)
    granted = models.BooleanField("concedido")
    wording = models.TextField("texto mostrado")
    answer = models.TextField("respuesta", blank=True)
    at = models.DateTimeField("cuándo", default=timezone.now)

    class Meta:
        verbose_name = "consentimiento"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_purpose_display()


def photo_path(photo: "Photo", filename: str) -> str:
    return f"photos/{new_token()}.jpg"


class Photo(LeadRecord):
    lead = models.ForeignKey(Lead, models.CASCADE, related_name="photos")
    image = models.FileField(upload_to=photo_path)
    by_firm = models.BooleanField("la hizo la empresa", default=False)
    in_offer = models.BooleanField("sale en el presupuesto", default=False)

    class Meta:
        verbose_name = "foto"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Foto {self.pk}"


class PreferenceSnapshot(LeadRecord):
    """What an extractor made of a lead's answers, as it stood that day."""

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="snapshots")
    raw = models.JSONField()
    preferences = models.JSONField("preferencias")
    from_call = models.BooleanField("tras una llamada", default=False)
    extractor = models.CharField(max_length=200)
    lexicon_version = models.CharField("versión del vocabulario", max_length=32)
    at = models.DateTimeField("cuándo", default=timezone.now)

    class Meta:
        verbose_name = "lectura de preferencias"
        verbose_name_plural = "lecturas de preferencias"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Lectura {self.pk}"


class UnknownWord(LeadRecord):
    """A word in a lead's text that the lexicon did not know, for the workbench's queue."""

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="unknown_words")
    word = models.CharField("palabra", max_length=60)

    class Meta:
        verbose_name = "palabra desconocida"
        verbose_name_plural = "palabras desconocidas"

    def __str__(self) -> str:
        return self.word
