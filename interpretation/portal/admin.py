from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from plano.web.admin_tools import EditAdmin
from plano.web.once import acted


@admin.register(ApiKey)
class ApiKeyAdmin(EditAdmin):
    list_display = ["name", "prefix", "active", "created_at", "revoked_at"]
    search_fields = ["name", "prefix"]
    actions = ["revoke"]

    def get_readonly_fields(self, request: HttpRequest, obj: ApiKey | None = None) -> list[str]:
        return ["prefix", "created_at", "revoked_at"] if obj else []

    @admin.display(description="activa", boolean=True)
    def active(self, key: ApiKey) -> bool:
        return key.revoked_at is None

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            # The name alone, so that saving it cannot undo a revocation made meanwhile.
            obj.save(update_fields=["name"])
        else:
            obj.secret = keys.issue(obj)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: str | None = None) -> HttpResponse:
        """Shows the secret in this response itself: a message would carry it in a cookie or in the session."""
        context = {"title": "Clave creada", "opts": self.opts, "key": obj, "secret": obj.secret}
        page = TemplateResponse(request, "portal/key_created.html", self.admin_site.each_context(request) | context)
        return acted(page, repeats_go_to=reverse("admin:portal_apikey_changelist"))

    @admin.action(description="Revocar las claves seleccionadas", permissions=["change"])
    def revoke(self, request: HttpRequest, queryset: QuerySet[ApiKey]) -> None:
        for key in queryset.filter(revoked_at=None):
            self.log_change(request, key, "Revocada.")
        self.message_user(request, f"Claves revocadas: {keys.revoke(queryset)}.")
