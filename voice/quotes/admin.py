from django.contrib import admin

from plano.budget.money import euros
from plano.web.admin_tools import ReadOnly
from voice.quotes.models import QuoteEvent


@admin.register(QuoteEvent)
class QuoteEventAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["at", "budget", "user", "action", "totals"]
    fields = ["at", "budget", "user", "action", "totals"]
    list_select_related = ["quote", "user"]
    show_full_result_count = False

    @admin.display(description="presupuesto")
    def budget(self, event: QuoteEvent) -> str:
        return str(event.quote)

    @admin.display(description="total")
    def totals(self, event: QuoteEvent) -> str:
        return f"{euros(event.total_before)} → {euros(event.total_after)}"
