from django.contrib import admin

from plano.web.admin_tools import ReadOnly
from voice.changes.models import ChangeRequest


@admin.register(ChangeRequest)
class ChangeRequestAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["created_at", "firm", "lead", "by_client", "status"]
    list_filter = ["status", "by_client"]
    list_select_related = ["firm", "lead"]
