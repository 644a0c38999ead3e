from django.contrib import admin

from panel.team.models import Invitation
from plano.web.admin_tools import ReadOnly


@admin.register(Invitation)
class InvitationAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["email", "firm", "expires_at"]
    fields = ["email", "firm", "expires_at"]
    list_select_related = ["firm"]
