"""A recipe's steps as rows of a form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.forms import BaseForm

from panel.prices.forms import lettered
from panel.prices.recipes.amounts import amount_fields, typed_amounts
from plano.budget.limits import MAX_STEPS
from plano.budget.prices import PriceBook, Recipe, Step, Work
from plano.budget.samples import sample
from plano.budget.vocabulary import Calidad, Capitulo, Cuando, Medida, TipoReforma, Unidad
from plano.catalog.forms import share_field
from plano.catalog.models.recipes import ROOM_CHOICES
from plano.web.edits import EditForm
from plano.web.forms import FigureField

WORK, RECIPE, NEW = "obra", "trabajo", "nuevo"


@dataclass(frozen=True)
class Target:
    """A work or a recipe that a step can take."""

    value: str
    priced: Recipe | Work
    precio: int
    """The price of one unit, at medium quality."""
    users: int
    """How many recipes take it as a step."""

    @property
    def is_work(self) -> bool:
        return isinstance(self.priced, Work)


def target_value(step: Step) -> str:
    return f"{RECIPE}:{step.recipe}" if step.recipe else f"{WORK}:{step.work}"


def targets(book: PriceBook) -> dict[str, Target]:
    """The works and recipes that a step can take, for `PriceBook.derive`."""
    taken = [value for recipe in book.recipes.values() for value in set(map(target_value, recipe.steps))]
    priced: list[tuple[str, Recipe | Work, int]] = [
        *((f"{WORK}:{key}", work, work.charged) for (key, at), work in book.works.items() if at is Calidad.MEDIA),
        *((f"{RECIPE}:{key}", each, sample(key, Calidad.MEDIA, book).per_unit) for key, each in book.recipes.items()),
    ]
    return {value: Target(value, each, precio, taken.count(value)) for value, each, precio in priced}


class StepForm(EditForm, forms.Form):
    target = forms.CharField(widget=forms.HiddenInput, max_length=80)
    factor = FigureField(label="Factor", initial=1)
    medida = forms.ChoiceField(label="Medida", choices=Medida.choices(), initial=Medida.CANTIDAD.value)
    when = forms.ChoiceField(label="Cuándo se cobra", choices=Cuando.choices(), initial=Cuando.SIEMPRE.value)
    rooms = forms.MultipleChoiceField(
        label="Solo en estas estancias", choices=ROOM_CHOICES, required=False, widget=forms.CheckboxSelectMultiple
    )
    main = forms.BooleanField(label="Es lo principal: si el cliente pone el material, es este", required=False)
    shared = forms.BooleanField(label="Una sola línea para toda la obra, y no una por estancia", required=False)

    def __init__(self, *args: Any, book: PriceBook, page_of: Callable[[str], str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named = self["target"].value()
        self.is_new, self.named = named == NEW, book.derive(targets).get(named)
        self.inner_page = page_of(self.named.priced.key) if self.named and not self.named.is_work else ""
        if self.is_new:
            self.fields |= _new_work_fields()
        # A row that was picked on the page has no prices in it until it is saved.
        elif self.named and self.named.is_work and (not self.is_bound or self.add_prefix("media") in self.data):
            key = self.named.priced.key
            self.fields |= amount_fields({at: book.works[key, at].rate.precio for at in Calidad}, required=True)

    def clean_label(self) -> str:
        return lettered(self.cleaned_data["label"])

    def clean(self) -> None:
        if not (self.is_new or self.named):
            raise forms.ValidationError("Ese precio de obra o trabajo ya no existe: quita el paso.")
        if self.is_new and not self.errors and not typed_amounts(self):
            self.add_error("media", "Pon su precio.")

    def step(self, new_work: str = "") -> Step:
        data = self.cleaned_data
        priced = self.named and self.named.priced
        return Step(
            work=priced.key if isinstance(priced, Work) else new_work,
            recipe=priced.key if isinstance(priced, Recipe) else "",
            factor=data["factor"],
            medida=Medida(data["medida"]),
            rooms=frozenset(map(TipoReforma, data["rooms"])),
            when=Cuando(data["when"]),
            main=data["main"],
            shared=data["shared"],
        )


def _new_work_fields() -> dict[str, forms.Field]:
    return {
        "label": forms.CharField(label="Concepto", max_length=200),
        "unidad": forms.ChoiceField(label="Se cobra por", choices=Unidad.choices(), initial=Unidad.UD.value),
        "capitulo": forms.ChoiceField(
            label="Capítulo", choices=[("", "El del trabajo"), *Capitulo.choices()], required=False
        ),
        "material_share": share_field(required=True),
        **amount_fields({}, required=False),
    }


def shown_step(step: Step) -> dict[str, Any]:
    plain = {name: getattr(step, name) for name in ("factor", "medida", "when", "main", "shared")}
    return plain | {"target": target_value(step), "rooms": sorted(step.rooms)}


class BaseStepFormSet(forms.BaseFormSet):
    default_error_messages = {
        "too_many_forms": f"Un trabajo admite {MAX_STEPS} pasos como mucho.",
        "missing_management_form": "Faltan los pasos: vuelve a abrir la página.",
    }

    def __init__(self, data: Any, *, stored: Sequence[Step], **kwargs: Any) -> None:
        super().__init__(data, initial=list(map(shown_step, stored)), **kwargs)
        self.stored = stored

    @cached_property
    def _places(self) -> dict[int, int]:
        """Where each row's step is stored now: someone may have added or removed steps since the page was drawn."""
        free, places = dict(enumerate(map(target_value, self.stored))), {}
        for row in range(min(self.initial_form_count(), self.absolute_max)):
            target = self.data.get(f"{self.add_prefix(row)}-target")
            if (place := next((place for place in free if free[place] == target), None)) is not None:
                places[row] = place
                del free[place]
        return places

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        kwargs = super().get_form_kwargs(index) | {"empty_permitted": False}
        if self.is_bound and index is not None:
            kwargs["initial"] = shown_step(self.stored[self._places[index]]) if index in self._places else None
        return kwargs

    @cached_property
    def forms(self) -> list[StepForm]:
        rows = super().forms
        for form in self._removed_meanwhile(rows):
            form.initial = {name: value for name, value in form.seen.items() if name not in set(Calidad)}
        return rows

    def _removed_meanwhile(self, rows: list[StepForm]) -> list[StepForm]:
        shown = rows[: self.initial_form_count()] if self.is_bound else []
        return [form for row, form in enumerate(shown) if row not in self._places]

    def added_meanwhile(self) -> list[Step]:
        return [step for place, step in enumerate(self.stored) if place not in self._places.values()]

    def add_fields(self, form: BaseForm, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].label = "Quitar"

    @cached_property
    def new_work_form(self) -> StepForm:
        """Like `empty_form`, for a step that brings a priced work of its own."""
        prefix = self.add_prefix("__prefix__")
        form = StepForm(prefix=prefix, initial={"target": NEW}, use_required_attribute=False, **self.form_kwargs)
        self.add_fields(form, None)
        return form

    def kept(self) -> Iterator[StepForm]:
        """The steps to save. One that someone else has removed comes back only if this person changed it."""
        gone = [form for form in self._removed_meanwhile(self.forms) if not form.edits.keys() - {"target"}]
        return (form for form in self if not (form.cleaned_data.get("DELETE") or form in gone))


StepFormSet = forms.formset_factory(
    StepForm,
    BaseStepFormSet,
    extra=0,
    can_delete=True,
    max_num=MAX_STEPS,
    absolute_max=2 * MAX_STEPS,
    validate_max=True,
)
