from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User

from panel.team.models import Invitation
from plano.web.admin_tools import EditAdmin, ReadOnly

admin.site.unregister([User, Group])


@admin.register(Invitation)
class InvitationAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["email", "firm", "expires_at"]
    fields = ["email", "firm", "expires_at"]
    list_select_related = ["firm"]


@admin.register(User)
class UserAdmin(EditAdmin, stock.UserAdmin):
    readonly_fields = ["last_login", "date_joined"]


@admin.register(Group)
class GroupAdmin(EditAdmin, stock.GroupAdmin):
    pass
