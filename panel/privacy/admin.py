from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from panel.privacy.contracts import contracts_to_keep
from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure, KeptContract
from panel.sending.lead_admin import AgreeingLeadAdmin
from plano.firms.admin import FirmAdmin
from plano.firms.models import Firm
from plano.web.admin_tools import ReadOnly
from voice.leads.models import Lead

BATCH = 500


class Erasing(admin.ModelAdmin[Any]):
    """An admin for rows that hold people's data. Deleting one goes the same way as deleting a selection."""

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.get_queryset(request).filter(pk=obj.pk))


def _erase(leads: QuerySet[Lead], user: Any) -> list[KeptContract]:
    by_firm = defaultdict(list)
    for firm, lead in leads.values_list("firm", "pk"):
        by_firm[firm].append(lead)
    return [
        contract
        for firm in Firm.objects.filter(pk__in=by_firm)
        for start in range(0, len(by_firm[firm.pk]), BATCH)
        for contract in erase_leads(firm, by_firm[firm.pk][start : start + BATCH], Erasure.Reason.OPERATOR, user)
    ]


@admin.register(Lead)
class ErasingLeadAdmin(Erasing, AgreeingLeadAdmin):
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Lead]) -> None:
        for contract in _erase(queryset, request.user):
            self.message_user(request, f"{contract}: la empresa lo conserva hasta el {contract.keep_until:%d/%m/%Y}.")


@admin.register(Firm)
class ErasingFirmAdmin(Erasing, FirmAdmin):
    """Refuses to delete a firm while it must keep a contract, which would be deleted with it."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *others, protected = super().get_deleted_objects(objs, request)
        sent = Lead.objects.filter(firm__in=objs, versions__isnull=False).distinct().prefetch_related("versions")
        due = [
            *KeptContract.objects.filter(firm__in=objs),
            *(each for lead in sent for each in contracts_to_keep(lead)),
        ]
        return *others, [*protected, *(f"{each}, hasta el {each.keep_until:%d/%m/%Y}" for each in due)]

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Firm]) -> None:
        if _erase(Lead.objects.filter(firm__in=queryset), request.user):
            raise PermissionDenied("Un cliente acaba de aceptar un presupuesto, y hay que conservarlo.")
        queryset.delete()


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
