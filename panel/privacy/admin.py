from django.contrib import admin

from panel.privacy.models import Erasure, KeptContract
from plano.web.admin_tools import ReadOnly


@admin.register(KeptContract)
class KeptContractAdmin(ReadOnly, admin.ModelAdmin):
    # Nothing about the person: they asked to be erased.
    fields = ["number", "version", "firm", "keep_until"]
    list_display = ["number", "version", "firm", "keep_until"]
    list_select_related = ["firm"]


@admin.register(Erasure)
class ErasureAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["at", "firm", "reason", "user", "leads"]
    list_filter = ["reason"]
    list_select_related = ["firm", "user"]
