from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest

from plano.catalog.forms import FirmRowForm, ItemForm
from plano.catalog.models import CatalogItem, PriceChange, TaxRule, UnitPrice, ZoneFactor
from plano.catalog.services import delete_price, save_price, terms_of
from plano.web.admin_tools import DeletedWithOwner, EditAdmin, ReadOnly


class FirmRowAdmin(EditAdmin):
    form = FirmRowForm
    autocomplete_fields = ["firm"]
    list_select_related = ["firm"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["firm", *self.readonly_fields] if obj else []

    def delete_model(self, request: Any, obj: Any) -> None:
        delete_price(obj, request.user)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for row in queryset:
            self.delete_model(request, row)


class PriceAdmin(FirmRowAdmin):
    @admin.display(description="precio")
    def terms(self, row: Any) -> str:
        return terms_of(row)

    def save_model(self, request: Any, obj: Any, form: Any, change: bool) -> None:
        save_price(obj, request.user)


@admin.register(CatalogItem)
class CatalogItemAdmin(PriceAdmin):
    form = ItemForm
    list_display = ["codigo", "nombre", "firm", "categoria", "calidad", "terms", "unidad", "version", "active"]
    list_filter = ["firm", "categoria", "calidad", "active"]
    search_fields = ["codigo", "nombre", "search_text"]
    readonly_fields = ["version", "since"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["firm", *ItemForm.Meta.fields, *(self.readonly_fields if obj else [])]


@admin.register(UnitPrice)
class UnitPriceAdmin(DeletedWithOwner, PriceAdmin):
    """Works cannot be added or deleted here: recipes need every quality of one, so it is added as a recipe's step."""

    list_display = ["label", "calidad", "firm", "terms", "unidad", "item", "version"]
    list_filter = ["firm", "capitulo", "calidad"]
    list_select_related = ["firm", "item"]
    search_fields = ["label", "key"]
    raw_id_fields = ["item"]
    readonly_fields = ["key", "calidad", "unidad", "version", "since"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(TaxRule)
class TaxRuleAdmin(PriceAdmin):
    list_display = ["nombre", "territorio", "firm", "since", "rate", "reduced_rate"]
    list_filter = ["firm", "territorio"]


@admin.register(ZoneFactor)
class ZoneFactorAdmin(PriceAdmin):
    list_display = ["provincia", "firm", "factor"]
    list_filter = ["firm"]


@admin.register(PriceChange)
class PriceChangeAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["at", "firm", "user", "label", "version", "before", "after"]
    list_filter = ["firm"]
    list_select_related = ["firm", "user"]
    search_fields = ["label", "ref"]
