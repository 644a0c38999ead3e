"""Recipes are here and not with the catalog's admin, because their phrases are the lexicon's."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.html import format_html_join

from panel.prices.recipes.costs import costs_context
from panel.prices.recipes.forms import RecipeForm
from plano.catalog.admin import FirmRowAdmin
from plano.catalog.book import price_book
from plano.catalog.models import Recipe, RecipePrice
from plano.catalog.services import lock_prices, terms_of
from plano.catalog.steps import step_terms, target_of
from plano.firms.models import Firm
from plano.lib.search import text_matcher
from plano.web.admin_tools import ReadOnly

WHAT = ["label", "capitulo", "unidad", "medida", "usual", "common", "question", "active"]
WHERE = ["rooms", "exclusive", "usual_room", "dusty", "structural", "replaces", "spares"]


class FirmChoice(forms.Form):
    firm = forms.ModelChoiceField(Firm.objects.all(), label="Empresa")


class PriceHistory(ReadOnly, admin.TabularInline):
    model = RecipePrice
    fields = ["version", "since", "terms"]
    readonly_fields = ["version", "terms"]

    @admin.display(description="básica / media / premium")
    def terms(self, price: RecipePrice) -> str:
        return terms_of(price)


@admin.register(Recipe)
class RecipeAdmin(FirmRowAdmin):
    change_form_template = "panel/prices/admin_recipe.html"
    list_display = ["label", "key", "firm", "capitulo", "unidad", "common", "active"]
    list_filter = ["firm", "capitulo", "common", "active"]
    search_fields = ["label", "key"]
    readonly_fields = ["key", "costs", "step_list"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not search_term:
            return queryset, False
        matches, names = text_matcher(search_term), queryset.order_by().values_list("key", "label").distinct()
        return queryset.filter(label__in={label for key, label in names if matches(f"{label} {key}")}), False

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> Any:
        return [PriceHistory] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        stored = ["firm", "key", "costs"] if obj else []
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": [*stored, *WHAT, *WHERE, "step_list"]})]
        to_come = ["cancelled"] if obj and obj.prices.filter(since__gt=timezone.localdate()).exists() else []
        return [
            (None, {"fields": [*stored, *WHAT, "phrases"]}),
            ("Precio propio", {"fields": [("basica", "media", "premium"), "material_share", "since", *to_come]}),
            ("Más opciones", {"fields": WHERE, "classes": ["collapse"]}),
        ]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Asks for the firm first, since a recipe is made of its firm's works."""
        choice = FirmChoice(request.GET if "firm" in request.GET else None)
        if not self.has_add_permission(request) or choice.is_valid():
            return super().add_view(request, f"?{request.GET.urlencode()}", extra_context)
        context = self.admin_site.each_context(request) | {"title": "Añadir trabajo", "form": choice}
        return TemplateResponse(request, "panel/prices/admin_firm.html", context)

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        class AdminRecipeForm(RecipeForm):
            page = "admin:catalog_recipe_change"

            def __init__(self, *args: Any, instance: Recipe | None = None, **options: Any) -> None:
                row = instance or Recipe(firm=Firm.objects.get(pk=request.GET["firm"]))
                super().__init__(*args, instance=row, **options)
                self.fields["label"].widget.attrs["class"] = "vTextField"

            def clean(self) -> None:
                # The admin has no way to refuse a save, so nothing may change between this check and it.
                lock_prices(self.instance.firm_id)
                super().clean()
                works = not self.errors and (self.draft.new_works or self.draft.work_prices)
                if works and not request.user.has_perm("catalog.change_unitprice"):
                    raise forms.ValidationError("No tienes permiso para cambiar los precios de obra.")

        return AdminRecipeForm

    def save_model(self, request: Any, obj: Recipe, form: Any, change: bool) -> None:
        form.commit(request.user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *others, protected = super().get_deleted_objects(objs, request)
        whole = [f"«{row}» es una reforma completa" for row in objs if row.whole]
        return *others, [*protected, *whole]

    @admin.display(description="a cuánto sale")
    def costs(self, row: Recipe) -> str:
        return render_to_string("panel/prices/recipe_costs.html", costs_context(row.key, price_book(row.firm)))

    @admin.display(description="pasos")
    def step_list(self, row: Recipe) -> str:
        book = price_book(row.firm)
        steps = ((target_of(step, book).label, step_terms(step)) for step in book.recipes[row.key].steps)
        return format_html_join("", "<div>{}: {}</div>", steps)
