from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from plano.budget.money import euros
from voice.leads.admin import LeadAdmin
from voice.leads.models import Lead
from voice.offers.agreements import agreed_amount, set_status


class AgreeingLeadAdmin(LeadAdmin):
    """A status set here agrees a job, or takes that back, as it does in the panel."""

    list_display = [*LeadAdmin.list_display, "agreed"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lead]:
        return super().get_queryset(request).annotate(agreed=agreed_amount())

    def save_model(self, request: Any, obj: Lead, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "status" in form.changed_data:
            set_status(Lead.objects.get(pk=obj.pk), obj.status, request.user)

    @admin.display(description="acordado")
    def agreed(self, lead: Any) -> str | None:
        return None if lead.agreed is None else euros(lead.agreed)
