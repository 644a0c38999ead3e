"""The one form for a recipe, with its own price, its steps and its phrases."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.forms.models import construct_instance
from django.urls import reverse
from django.utils.crypto import salted_hmac

from panel.prices.forms import MAX_KEY, lettered
from panel.prices.recipes import phrases
from panel.prices.recipes.amounts import retyped_amounts, typed_amounts
from panel.prices.recipes.own_price import OwnPriceFields
from panel.prices.recipes.step_forms import StepForm, StepFormSet, Target, targets
from plano.budget.result import SITE
from plano.budget.vocabulary import Calidad, TipoReforma
from plano.catalog.book import price_book
from plano.catalog.forms import pick_list, work_labels
from plano.catalog.models import Recipe, UnitPrice
from plano.catalog.models.recipes import ROOM_CHOICES
from plano.catalog.recipes import RecipeDraft, check_recipe, free_key, save_recipe
from plano.lib.search import search_text
from plano.web.edits import EditForm
from plano.web.forms import TypedTextField

MAX_PHRASES_TEXT = 10_000
MAX_WORK_KEY = 40
OWN_WORK = "propio"
"""The prefix of the key of a firm's own work, so that no later starter work can have the same key."""


class RecipeForm(EditForm, forms.ModelForm, OwnPriceFields):
    page = "panel:recipe"

    phrases = TypedTextField(
        label="Cómo lo dicen tus clientes",
        help_text=(
            "Escribe solo el nombre de la cosa, sin verbo: «sumidero», «rejilla de desagüe». Así Plano entiende "
            "también «cambiar los dos sumideros». Uno por línea, o entre comas."
        ),
        required=False,
        max_length=MAX_PHRASES_TEXT,
    )
    warned_of = forms.CharField(widget=forms.HiddenInput, required=False)
    rooms = forms.MultipleChoiceField(
        label="Estancias donde encaja",
        help_text="Sin marcar ninguna, vale para todas.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=ROOM_CHOICES,
    )
    replaces = pick_list("A qué sustituye", "Si otro trabajo del presupuesto lleva ese paso, no se cobra dos veces.")
    spares = pick_list("Qué se ahorra si se descarta", "Lo que deja de llevar una reforma completa si no se quiere.")

    class Meta:
        model = Recipe
        fields = [
            *("label", "capitulo", "unidad", "medida", "usual", "common", "question", "active"),
            *("rooms", "exclusive", "usual_room", "dusty", "structural", "replaces", "spares"),
        ]

    class Media:
        css = {"all": ["panel/recipes.css"]}
        js = [forms.Script("panel/recipes.js", defer=True)]

    def __init__(self, data: Any = None, files: Any = None, *, instance: Recipe, **kwargs: Any) -> None:
        super().__init__(data, files, instance=instance, **kwargs)
        self.book = book = price_book(instance.firm)
        stored = book.recipes.get(instance.key) if instance.pk else None
        self.offer_own_price(instance)
        self.own_phrases = phrases.own_phrases(instance) if instance.pk else []
        self.initial["phrases"] = "\n".join(self.own_phrases)
        works = work_labels(book)
        self._offer("replaces", {key: recipe.label for key, recipe in book.recipes.items()} | works)
        self._offer("spares", works)
        if instance.whole:
            # Every kind of room must keep its whole renovation.
            self._offer("rooms", dict(TipoReforma.choices()))
            self.fields["rooms"].disabled = True
        self.steps: Any = StepFormSet(
            data,
            stored=stored.steps if stored else (),
            prefix="pasos",
            form_kwargs={"book": book, "page_of": self._page_of},
        )

    def _page_of(self, key: str) -> str:
        ids = Recipe.objects.filter(firm=self.instance.firm, key=key).values_list("pk", flat=True)
        return next((reverse(self.page, args=[pk]) for pk in ids), "")

    def _offer(self, name: str, labels: dict[str, str]) -> None:
        held = {key: key for key in getattr(self.instance, name)}
        self.fields[name].choices = held | labels  # type: ignore[attr-defined]

    def shared_phrases(self) -> list[str]:
        known = phrases.known_phrases(self.instance.firm).get(self.instance.key, []) if self.instance.pk else []
        return [phrase for phrase in known if phrase not in self.own_phrases]

    def possible_steps(self) -> list[Target]:
        every = self.book.derive(targets).values()
        others = (each for each in every if each.is_work or each.priced.key != self.instance.key)
        return sorted(others, key=lambda each: search_text(each.priced.label))

    def clean_label(self) -> str:
        label, row = lettered(self.cleaned_data["label"]), self.instance
        others = (recipe.label for key, recipe in self.book.recipes.items() if not (row.pk and key == row.key))
        if "label" in self.changed_data and search_text(label) in map(search_text, others):
            raise forms.ValidationError("Ya hay un trabajo con ese nombre.")
        return label

    def clean_phrases(self) -> list[str]:
        return phrases.typed_phrases(self.cleaned_data["phrases"], self.own_phrases)

    def clean(self) -> None:
        if not self.steps.is_valid():
            raise forms.ValidationError(self.steps.non_form_errors() or "Revisa los pasos que están marcados.")
        if self.errors:
            return
        row = construct_instance(self, self.instance)
        if not row.pk:
            row.key = free_key(row.label, {SITE, *self.book.recipes, *work_labels(self.book)}, MAX_KEY)
            self.cleaned_data["phrases"] = self.cleaned_data["phrases"] or phrases.typed_phrases(row.label, [row.label])
        self.draft = self._draft(row)
        check_recipe(self.draft)
        self._ask_about(phrases.clashes(row, self.cleaned_data["phrases"]))

    def _ask_about(self, clashes: list[str]) -> None:
        """Warns of clashes once: saving again with the same ones accepts them."""
        stamp = salted_hmac("clashes", " ".join(clashes)).hexdigest()
        if clashes and self.cleaned_data["warned_of"] != stamp:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["warned_of"] = stamp
            raise forms.ValidationError({"phrases": [*clashes, "Cambia la frase, o guarda otra vez para dejarla así."]})

    def _draft(self, row: Recipe) -> RecipeDraft:
        steps, new_works, taken = [], [], set(work_labels(self.book))
        work_prices: dict[tuple[str, Calidad], int] = {}
        for form in self.steps.kept():
            if form.is_new:
                key = free_key(f"{OWN_WORK} {form.cleaned_data['label']}", taken, MAX_WORK_KEY)
                taken.add(key)
                new_works += _works(form, key, row)
                steps.append(form.step(new_work=key))
            else:
                steps.append(step := form.step())
                work_prices |= {(step.work, calidad): amount for calidad, amount in retyped_amounts(form).items()}
        price, cancelled = self.own_price()
        return RecipeDraft(row, [*steps, *self.steps.added_meanwhile()], price, new_works, work_prices, cancelled)

    @transaction.atomic
    def commit(self, user: User) -> None:
        save_recipe(self.draft, user)
        phrases.save_phrases(self.draft.row, self.cleaned_data["phrases"], user)


def _works(form: StepForm, key: str, row: Recipe) -> list[UnitPrice]:
    fields = {name: form.cleaned_data[name] for name in ("label", "unidad", "material_share")}
    fields |= {"firm": row.firm, "key": key, "capitulo": form.cleaned_data["capitulo"] or row.capitulo}
    return [UnitPrice(calidad=calidad, precio=precio, **fields) for calidad, precio in typed_amounts(form).items()]
