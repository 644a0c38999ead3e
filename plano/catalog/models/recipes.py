from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.budget import prices as values
from plano.budget.recipe_checks import JOB_MEASURES, JOB_UNITS
from plano.budget.vocabulary import Calidad, Capitulo, Cuando, Medida, TipoReforma, Unidad
from plano.catalog.models.base import FirmRow
from plano.web.fields import CentsField, FigureField

ROOM_CHOICES = [(tipo.value, tipo.label) for tipo in TipoReforma if tipo is not TipoReforma.INTEGRAL]


class Recipe(FirmRow):
    """A firm's stored copy of the engine's `Recipe`. `plano.catalog.recipes` checks it and saves it with its steps."""

    key = models.SlugField("clave", max_length=60, help_text="El valor de sus entradas en el vocabulario.")
    label = models.CharField("nombre", max_length=200)
    capitulo = models.CharField("oficio", max_length=20, choices=Capitulo.choices(), default="equipamiento")
    unidad = models.CharField(
        "unidad", max_length=12, choices=[(unit.value, unit.label) for unit in JOB_UNITS], default="ud"
    )
    medida = models.CharField(
        "cómo se mide",
        max_length=12,
        choices=[(medida.value, medida.label) for medida in JOB_MEASURES],
        default="unidad",
        help_text="Cuando el cliente no dice la cantidad.",
    )
    usual = FigureField(
        "cantidad habitual",
        max_digits=6,
        decimal_places=2,
        default=Decimal(1),
        help_text="Multiplica esa medida: 8 con «Una vez», en m², son 8 m².",
    )
    rooms = models.JSONField("estancias donde encaja", default=list, blank=True)
    exclusive = models.BooleanField("solo en esas estancias", default=False)
    usual_room = models.CharField(
        "estancia habitual",
        max_length=12,
        choices=TipoReforma.choices(),
        blank=True,
        help_text="Cuando nadie dice dónde.",
    )
    replaces = models.JSONField("a qué sustituye", default=list, blank=True)
    spares = models.JSONField("qué se ahorra si se descarta", default=list, blank=True)
    whole = models.BooleanField("es una reforma completa", default=False, editable=False)
    structural = models.BooleanField("es obra estructural", default=False)
    dusty = models.BooleanField("hay que proteger y limpiar sus estancias", default=False)
    common = models.BooleanField("ofrecerlo para marcar en el formulario", default=False)
    question = models.CharField(
        "pregunta en la llamada",
        max_length=160,
        blank=True,
        help_text="Para saber la cantidad, en su unidad: «¿Cuántas ventanas son?». En blanco, no se pregunta.",
    )
    alias = models.SlugField(max_length=60, blank=True, editable=False, db_index=False)
    active = models.BooleanField("en uso", default=True)

    class Meta:
        verbose_name = "trabajo"
        ordering = ["label"]
        constraints = [
            models.UniqueConstraint(
                "firm", "key", name="one_recipe_per_key", violation_error_message="Ya hay un trabajo con ese nombre."
            )
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def ref(self) -> str:
        """The reference by which stored quotes name the versions of this recipe's price."""
        return f"extra:{self.key}"

    def value(self, steps: Iterable[values.Step], price: "RecipePrice | None") -> values.Recipe:
        return values.Recipe(
            key=self.key,
            label=self.label,
            capitulo=Capitulo(self.capitulo),
            unidad=Unidad(self.unidad),
            medida=Medida(self.medida),
            usual=self.usual,
            rates=price.rates(self.ref) if price else {},
            steps=tuple(steps),
            rooms=frozenset(map(TipoReforma, self.rooms)),
            exclusive=self.exclusive,
            usual_room=TipoReforma(self.usual_room) if self.usual_room else None,
            replaces=frozenset(self.replaces),
            spares=frozenset(self.spares),
            whole=self.whole,
            structural=self.structural,
            dusty=self.dusty,
            common=self.common,
            question=self.question,
            alias=self.alias,
            active=self.active,
        )


class RecipeStep(FirmRow):
    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="steps", verbose_name="trabajo")
    # A work is a row for each quality, so it is named by its key.
    work = models.CharField("precio de obra", max_length=40, blank=True)
    inner = models.ForeignKey(
        Recipe, models.RESTRICT, null=True, blank=True, related_name="uses", verbose_name="otro trabajo"
    )
    factor = FigureField("factor", max_digits=6, decimal_places=2, default=Decimal(1))
    medida = models.CharField("medida", max_length=12, choices=Medida.choices(), default="cantidad")
    rooms = models.JSONField("solo en", default=list, blank=True)
    when = models.CharField("cuándo", max_length=12, choices=Cuando.choices(), default="siempre")
    main = models.BooleanField("es lo que pide el cliente", default=False)
    shared = models.BooleanField("una sola línea para toda la obra", default=False)

    class Meta:
        verbose_name = "paso"
        ordering = ["id"]
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=models.Q(work="", inner__isnull=False) | (~models.Q(work="") & models.Q(inner__isnull=True)),
                name="a_step_is_a_work_or_a_recipe",
            )
        ]

    def __str__(self) -> str:
        return f"Un paso de «{self.recipe}»"

    @classmethod
    def of(cls, step: values.Step, recipe: Recipe, inner: Recipe | None) -> "RecipeStep":
        fields = {name: getattr(step, name) for name in ("work", "factor", "medida", "when", "main", "shared")}
        return cls(firm_id=recipe.firm_id, recipe=recipe, inner=inner, rooms=sorted(step.rooms), **fields)

    def value(self) -> values.Step:
        return values.Step(
            work=self.work,
            recipe=self.inner.key if self.inner else "",
            factor=self.factor,
            medida=Medida(self.medida),
            rooms=frozenset(map(TipoReforma, self.rooms)),
            when=Cuando(self.when),
            main=self.main,
            shared=self.shared,
        )


class RecipePrice(models.Model):
    """A dated version of a recipe's own price. It never changes. With no amounts, the steps alone are charged."""

    recipe = models.ForeignKey(Recipe, models.CASCADE, related_name="prices")
    version = models.PositiveIntegerField("versión", editable=False)
    since = models.DateField("en vigor desde", default=timezone.localdate)
    basica = CentsField("básica (€)", null=True, blank=True)
    media = CentsField("media (€)", null=True, blank=True)
    premium = CentsField("premium (€)", null=True, blank=True)
    material_share = models.PositiveSmallIntegerField("materiales (%)", default=60, validators=[MaxValueValidator(100)])

    objects = ScopedManager(firm="recipe__firm")

    class Meta:
        verbose_name = "versión de precio"
        verbose_name_plural = "versiones de precio"
        ordering = ["since", "version"]
        constraints = [models.UniqueConstraint("recipe", "version", name="one_price_per_version")]

    def __str__(self) -> str:
        return f"Versión {self.version}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ValidationError("Una versión de precio no se cambia: añade otra.")
        super().save(*args, **kwargs)

    @property
    def amounts(self) -> dict[Calidad, int]:
        return {} if self.media is None else {calidad: getattr(self, calidad) for calidad in Calidad}

    def rates(self, ref: str) -> dict[Calidad, values.Rate]:
        return {
            calidad: values.Rate(f"{ref}:{calidad}", self.version, self.since, amount, self.material_share)
            for calidad, amount in self.amounts.items()
        }
