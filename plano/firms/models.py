import secrets

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from plano.budget.tax import USUAL_MARGIN
from plano.firms.schedule import validate_schedule
from plano.web.fields import IbanField, NifField, PhoneField

USUAL_SCHEDULE = "40 % al aceptar el presupuesto\n40 % a mitad de la obra\n20 % al terminar"
USUAL_GUARANTEE = "Dos años sobre los trabajos realizados, además de la garantía legal de los productos instalados."
USUAL_EXCLUDED = (
    "Licencias, tasas y proyectos técnicos, salvo los que figuren como partida.\n"
    "Cualquier trabajo o material que no se describa en este presupuesto."
)
USUAL_CLAUSES = (
    "Los defectos ocultos que aparezcan durante la obra se valorarán aparte, antes de repararlos.\n"
    "El cliente facilita el acceso, el agua y la electricidad, y obtiene los permisos que no figuren como partida."
)
RETENTION_PERIODS = {6: "seis meses", 12: "un año", 24: "dos años", 36: "tres años", 60: "cinco años"}
CONTRACT_YEARS = 6
"""How long a business must keep its documents (Código de Comercio, art. 30)."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


def logo_path(firm: "Firm", filename: str) -> str:
    return f"logos/{new_token()}.png"


class Firm(models.Model):
    name = models.CharField("nombre", max_length=120)
    slug = models.SlugField("dirección pública", unique=True, help_text="Su formulario estará en /r/<dirección>/.")
    nif = NifField("NIF", max_length=20, blank=True)
    address = models.CharField("domicilio", max_length=200, blank=True)
    phone = PhoneField("teléfono", max_length=20, blank=True)
    email = models.EmailField(
        "correo", blank=True, help_text="Aquí llegan los avisos y las respuestas de los clientes."
    )
    logo = models.FileField("logotipo", upload_to=logo_path, blank=True, editable=False)
    color = models.CharField(
        "color de los documentos", max_length=7, default="#1f5c4d", validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z")]
    )
    instant_range = models.BooleanField(
        "mostrar una horquilla al instante",
        default=False,
        help_text="El cliente ve un precio orientativo al enviar el formulario, antes de que lo revises.",
    )

    validity_days = models.PositiveSmallIntegerField(
        "días de validez", default=30, validators=[MinValueValidator(1), MaxValueValidator(365)]
    )
    payment_schedule = models.TextField(
        "forma de pago",
        max_length=1000,
        blank=True,
        default=USUAL_SCHEDULE,
        validators=[validate_schedule],
        help_text="Un pago por línea, con su porcentaje.",
    )
    guarantee = models.TextField("garantía", max_length=1000, blank=True, default=USUAL_GUARANTEE)
    excluded = models.TextField(
        "no incluye",
        max_length=2000,
        blank=True,
        default=USUAL_EXCLUDED,
        help_text="Una cosa por línea. Cada presupuesto nuevo empieza con esta lista.",
    )
    clauses = models.TextField(
        "condiciones generales",
        max_length=6000,
        blank=True,
        default=USUAL_CLAUSES,
        help_text="Una por línea. Cierran todos tus presupuestos: defectos ocultos, permisos, tu seguro…",
    )
    iban = IbanField("IBAN", max_length=42, blank=True, help_text="La cuenta en la que te pagan los clientes.")
    usual_margin = models.PositiveSmallIntegerField(
        "margen habitual (%)",
        default=USUAL_MARGIN,
        validators=[MaxValueValidator(95)],
        help_text="Estima el coste de los conceptos que no tienen uno. El cliente nunca lo ve.",
    )

    script_greeting = models.CharField("saludo", max_length=300, blank=True)
    script_taste_question = models.CharField("pregunta sobre gustos", max_length=300, blank=True)
    script_farewell = models.CharField("despedida", max_length=300, blank=True)
    script_asks_target = models.BooleanField("preguntar cuánto quiere gastar", default=True)
    script_follow_ups = models.PositiveSmallIntegerField(
        "repreguntas sobre gustos", default=2, choices=[(0, "Ninguna"), (1, "Una"), (2, "Hasta dos")]
    )

    retention_months = models.PositiveSmallIntegerField(
        "plazo de conservación",
        default=24,
        choices=RETENTION_PERIODS,
        help_text="Desde el último movimiento de una solicitud que no acaba en obra. Sale en tu aviso de privacidad.",
    )

    created_at = models.DateTimeField("alta", auto_now_add=True)

    class Meta:
        verbose_name = "empresa"
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner", "Titular"
        COLLEAGUE = "colleague", "Colaborador"

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="members", verbose_name="empresa")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="member", verbose_name="usuario")
    role = models.CharField("papel", max_length=10, choices=Role, default=Role.COLLEAGUE)
    costs_allowed = models.BooleanField("ve los costes y los márgenes", default=False)
    notices_allowed = models.BooleanField("puede cambiar el correo al que llegan los avisos", default=False)

    class Meta:
        verbose_name = "miembro"

    def __str__(self) -> str:
        return f"{self.user} ({self.firm})"

    @property
    def is_owner(self) -> bool:
        return self.role == self.Role.OWNER

    @property
    def sees_costs(self) -> bool:
        return self.is_owner or self.costs_allowed

    @property
    def directs_notices(self) -> bool:
        return self.is_owner or self.notices_allowed
