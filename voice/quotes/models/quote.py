from decimal import Decimal

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.firms.models import Firm
from plano.firms.schedule import validate_schedule
from plano.web.fields import CentsField, FigureField
from voice.preferences.changes import COPIED, ROOMS
from voice.preferences.shapes import AbstractedPreferences, RawCallData
from voice.preferences.wire import preferences_from_wire
from voice.quotes.naming import MAX_NAME, title_of
from voice.quotes.stored_line import StoredLine

STORED_VERSION = 2
MANUAL_KEY = "manual."
"""How the key of a line that a person added begins."""


class Quote(models.Model):
    """A lead's working budget. Every write goes through `voice.quotes.editing`."""

    class Pricing(models.TextChoices):
        COMPLETE = "complete", "Completo"
        INCOMPLETE = "incomplete", "Incompleto"
        UNPRICED = "unpriced", "Por valorar"

    TERMS = (
        *("title", "notes", "discount_percent", "tax_conditions", "validity_days", "payment_schedule", "guarantee"),
        *("off_premises", "show_line_prices", "show_measurements", "summary", "excluded", "own_tax"),
    )
    """What a copy takes of its conditions: all but the dates."""

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    lead = models.OneToOneField("leads.Lead", models.CASCADE, related_name="quote", verbose_name="solicitud")
    revision = models.PositiveIntegerField(default=0)
    priced_at = models.DateTimeField("calculado", null=True, blank=True)
    stored_version = models.PositiveSmallIntegerField(
        default=STORED_VERSION, editable=False, help_text="Of the shapes of its JSON and its conceptos'."
    )

    # What the engine is given
    raw_data = models.JSONField(default=dict)
    detected = models.JSONField(null=True, help_text="The extractor's preferences.")
    changes = models.JSONField(default=list, help_text="Confirmed changes to those preferences, in order.")
    tax_conditions = models.JSONField(default=list)
    own_tax = models.JSONField(null=True, help_text="The rate that the firm has set for it, and why.")
    discount_percent = FigureField(
        "descuento (%)",
        max_digits=5,
        decimal_places=2,
        default=Decimal(0),
        validators=[MinValueValidator(0), MaxValueValidator(100)],
    )

    # What it last gave, besides the conceptos
    preferences_data = models.JSONField(null=True)
    kept_prices = models.JSONField(null=True, help_text="What it has used of the price book, until it is recalculated.")
    tax_rule = models.JSONField(null=True)
    tax_applied = models.JSONField(null=True, help_text="The tax's name and rate after its last edit.")
    tax_notice = models.TextField(blank=True, help_text="What last changed that rate, until someone has seen to it.")
    rough = models.BooleanField(default=False)
    avisos = models.JSONField(default=list)
    materiales_render = models.JSONField(default=list)
    total = CentsField("total", default=0)
    job = models.CharField("obra", max_length=MAX_NAME, blank=True)
    m2 = models.DecimalField("superficie (m²)", max_digits=9, decimal_places=2, null=True, blank=True)
    room_kinds = models.TextField(default="", editable=False, help_text="What the list of leads filters by.")
    pricing = models.CharField(
        "valoración",
        max_length=10,
        choices=Pricing,
        default=Pricing.UNPRICED,
        help_text="Whether something, or everything, is still por valorar.",
    )

    # The terms of the offer
    title = models.CharField("título", max_length=150, blank=True)
    summary = models.TextField(
        "resumen de la obra", max_length=1500, blank=True, help_text="Abre el documento. Vacío, se redacta solo."
    )
    excluded = models.TextField(
        "no incluye", max_length=2000, blank=True, help_text="Una cosa por línea. Se añade lo que el cliente descartó."
    )
    starts_on = models.DateField("inicio aproximado", null=True, blank=True)
    ends_on = models.DateField("fin aproximado", null=True, blank=True)
    validity_days = models.PositiveSmallIntegerField(
        "días de validez", validators=[MinValueValidator(1), MaxValueValidator(365)]
    )
    payment_schedule = models.TextField(
        "forma de pago",
        max_length=1000,
        blank=True,
        validators=[validate_schedule],
        help_text="Un pago por línea, con su porcentaje.",
    )
    guarantee = models.TextField("garantía", max_length=1000, blank=True)
    notes = models.TextField("notas para el cliente", max_length=4000, blank=True)
    off_premises = models.BooleanField(
        "se acepta a distancia o fuera del local de la empresa",
        default=True,
        help_text="Da al cliente 14 días para desistir.",
    )
    show_line_prices = models.BooleanField("mostrar al cliente el precio de cada concepto", default=True)
    show_measurements = models.BooleanField("añadir el anexo de mediciones", default=False)

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "presupuesto"

    def __str__(self) -> str:
        return f"Presupuesto de la solicitud {self.lead_id}"

    @property
    def raw(self) -> RawCallData:
        return RawCallData.from_wire(self.raw_data)

    @property
    def preferences(self) -> AbstractedPreferences:
        """The detected ones with the confirmed changes."""
        data = self.preferences_data
        return preferences_from_wire(data) if data else AbstractedPreferences()

    @property
    def job_name(self) -> str:
        """A quote that has never been priced goes by its form."""
        return self.job or self.raw.tipo_reforma.label

    @property
    def heading(self) -> str:
        return self.title or title_of(self.job_name, self.preferences)

    @property
    def has_own_rooms(self) -> bool:
        """Whether the quote's rooms no longer follow the form's answers."""
        return any(change["param"] in (ROOMS, COPIED) for change in self.changes)


class Concepto(StoredLine, models.Model):
    quote = models.ForeignKey(Quote, models.CASCADE, related_name="conceptos")
    key = models.CharField(max_length=120)
    position = models.PositiveIntegerField()
    computed = models.JSONField(help_text="A partida on the wire, with its `coste`.")
    edits = models.JSONField(default=dict, help_text="The keys of `computed` that a person has set.")
    removed = models.BooleanField(default=False)
    warning = models.CharField(max_length=200, blank=True)
    typed_at = models.DateTimeField(null=True, help_text="When a person last worded or priced it.")
    search_text = models.TextField(default="", help_text="Of a line that a person worded or priced.")

    objects = ScopedManager(firm="quote__firm")

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint("quote", "key", name="one_concepto_per_key")]
        indexes = [models.Index(fields=["-typed_at"], condition=models.Q(typed_at__isnull=False), name="typed_lines")]

    def __str__(self) -> str:
        return self.values["label"]


class QuoteEvent(models.Model):
    """The audit trail of a budget."""

    quote = models.ForeignKey(Quote, models.CASCADE, related_name="events")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="quién"
    )
    action = models.TextField("qué")
    total_before = CentsField("total antes")
    total_after = CentsField("total después")
    at = models.DateTimeField("cuándo", default=timezone.now)
    undo = models.JSONField(null=True, editable=False, help_text="What undoing it takes, where that can be done.")
    undone = models.BooleanField(default=False, editable=False, help_text="It was undone, or is itself an undoing.")

    objects = ScopedManager(firm="quote__firm")

    class Meta:
        verbose_name = "cambio de presupuesto"
        verbose_name_plural = "cambios de presupuesto"
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.action
