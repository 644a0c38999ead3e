from django.contrib import admin

from plano.budget.money import euros
from plano.web.admin_tools import ReadOnly
from voice.offers.models import Mail, SentVersion, Series


@admin.register(SentVersion)
class SentVersionAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["number", "version", "firm", "lead", "sent_total", "sent_at", "answer"]
    list_filter = ["answer"]
    list_select_related = ["firm", "lead"]
    search_fields = ["number", "firm__name"]
    show_full_result_count = False
    # Never the token: whoever holds it can answer for the client.
    fields = [
        *("firm", "lead", "number", "version", "sent_total", "valid_until", "sent_at", "sent_by", "seen_at"),
        *("replaced_at", "answer", "answered_at", "answered_by", "witness", "comment", "options", "accepted_amount"),
        *("early_start", "won_at", "withdrawn_at", "withdrawn_by", "receipt_due"),
    ]

    @admin.display(description="total")
    def sent_total(self, version: SentVersion) -> str:
        return euros(version.total)

    @admin.display(description="opcionales elegidos")
    def options(self, version: SentVersion) -> str:
        return "; ".join(line.label for line in version.picked_lines)

    @admin.display(description="total aceptado")
    def accepted_amount(self, version: SentVersion) -> str:
        return "" if version.accepted_total is None else euros(version.accepted_total)


@admin.register(Mail)
class MailAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["queued_at", "kind", "firm", "lead", "status", "failure"]
    list_filter = ["status", "kind"]
    list_select_related = ["firm", "lead"]
    show_full_result_count = False


@admin.register(Series)
class SeriesAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["firm", "year", "last"]
    list_select_related = ["firm"]
