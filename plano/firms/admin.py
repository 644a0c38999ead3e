from django.contrib import admin

from plano.firms.models import Firm, Member


class MemberInline(admin.TabularInline):
    model = Member
    extra = 0
    autocomplete_fields = ["user"]


@admin.register(Firm)
class FirmAdmin(admin.ModelAdmin):
    list_display = ["name", "slug", "nif", "email", "created_at"]
    search_fields = ["name", "slug", "nif"]
    prepopulated_fields = {"slug": ["name"]}
    inlines = [MemberInline]


@admin.register(Member)
class MemberAdmin(admin.ModelAdmin):
    list_display = ["user", "firm", "role"]
    list_filter = ["role"]
    list_select_related = ["user", "firm"]
    search_fields = ["user__username", "user__email", "firm__name"]
    autocomplete_fields = ["user", "firm"]
