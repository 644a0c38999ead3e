from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from plano.firms.models import Member
from plano.web.admin_tools import EditAdmin


class MemberInline(admin.TabularInline):
    model = Member
    extra = 0
    autocomplete_fields = ["user"]
    show_change_link = True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A member is edited on their own page, so that saving a firm cannot give back a right taken meanwhile."""
        return False


class FirmAdmin(EditAdmin):
    """A firm's admin page. It is registered by the app that knows how to erase a firm's data."""

    list_display = ["name", "slug", "nif", "email", "created_at"]
    search_fields = ["name", "slug", "nif"]
    prepopulated_fields = {"slug": ["name"]}
    inlines = [MemberInline]


@admin.register(Member)
class MemberAdmin(EditAdmin):
    list_display = ["user", "firm", "role"]
    list_filter = ["role"]
    list_select_related = ["user", "firm"]
    search_fields = ["user__username", "user__email", "firm__name"]
    autocomplete_fields = ["user", "firm"]
