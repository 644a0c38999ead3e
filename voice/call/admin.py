from django.contrib import admin

from plano.web.admin_tools import ReadOnly
from voice.call.models import Call


@admin.register(Call)
class CallAdmin(ReadOnly, admin.ModelAdmin[Call]):
    """How calls went. Their words are on the lead, behind its permission."""

    list_display = fields = ("lead", "estado", "started_at", "retell_id")
    list_filter = ["estado"]
    list_select_related = ["lead"]
