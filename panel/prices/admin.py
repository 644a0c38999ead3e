from django.contrib import admin

from panel.prices.ajustes import AjusteForm
from plano.catalog.admin import PriceAdmin
from plano.catalog.models import AjusteRule


@admin.register(AjusteRule)
class AjusteRuleAdmin(PriceAdmin):
    form = AjusteForm
    fields = ["firm", *AjusteForm.Meta.fields]
    list_display = ["label", "firm", "terms", "triggers", "version", "active"]
    list_filter = ["firm", "tipo", "active"]
    search_fields = ["label", "key"]
