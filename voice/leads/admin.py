from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from plano.budget.money import euros
from plano.catalog.book import price_book
from plano.web.admin_tools import EditAdmin, ReadOnly
from plano.web.paging import PAGE_SIZE
from voice.leads.detected import detected_context
from voice.leads.models import Consent, Lead, PreferenceSnapshot
from voice.leads.orchestrator import try_pricing
from voice.leads.own_quotes import start_quote, update_lead
from voice.leads.search import leads_matching
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor
from voice.quotes.models import Quote

CONTACT = ["name", "phone", "email", "nif", "address"]
ANSWERS = [
    "tipo_reforma",
    "extension",
    "m2_suelo",
    "provincia",
    "calidad",
    "urgencia",
    "estructural",
    "presupuesto_target",
]


class ConsentInline(ReadOnly, admin.TabularInline):
    model = Consent


class SnapshotInline(ReadOnly, admin.TabularInline):
    model = PreferenceSnapshot
    fields = ["at", "extractor", "lexicon_version", "from_call"]


class LeadAdmin(EditAdmin):
    """`panel.privacy` registers it, with the way to delete one."""

    list_display = ["id", "name", "firm", "job", "status", "total", "created_at"]
    list_display_links = ["id", "name"]
    list_filter = ["status", "tipo_reforma", "pricing_failed", "firm"]
    list_select_related = ["firm", "quote"]
    search_fields = ["search_text"]
    autocomplete_fields = ["firm"]
    show_full_result_count = False
    list_per_page = PAGE_SIZE
    inlines = [ConsentInline, SnapshotInline]
    actions = ["reprice"]

    def get_fieldsets(self, request: HttpRequest, obj: Lead | None = None) -> Any:
        results = [("Preferencias detectadas", {"fields": ["detected"]}), ("Conceptos", {"fields": ["conceptos"]})]
        return [
            (None, {"fields": ["firm", "status", *CONTACT]}),
            *(results if obj else []),
            ("Respuestas", {"fields": [*ANSWERS, "taste_text"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Lead | None = None) -> list[str]:
        return ["firm", "detected", "conceptos"] if obj else []

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return leads_matching(queryset, search_term), False

    def save_model(self, request: Any, obj: Lead, form: Any, change: bool) -> None:
        if not change:
            start_quote(obj, from_nothing=False)
            return
        if changed := {name: getattr(obj, name) for name in form.changed_data}:
            update_lead(Lead.objects.get(pk=obj.pk), Editor(request.user), changed)

    @admin.display(description="obra", ordering="quote__job")
    def job(self, lead: Lead) -> str:
        return lead.quote.job

    @admin.display(description="total")
    def total(self, lead: Lead) -> str:
        quote = lead.quote
        if quote.pricing == Quote.Pricing.UNPRICED:
            return quote.get_pricing_display()
        return euros(quote.total) + (" (incompleto)" if quote.pricing == Quote.Pricing.INCOMPLETE else "")

    @admin.display(description="lectura")
    def detected(self, lead: Lead) -> str:
        context = detected_context(lead.raw.taste_text, lead.quote.preferences, price_book(lead.firm))
        return render_to_string("leads/admin_detected.html", context)

    @admin.display(description="presupuesto")
    def conceptos(self, lead: Lead) -> str:
        return render_to_string(
            "leads/admin_conceptos.html", {"budget": budget_of(lead.quote), "total": self.total(lead)}
        )

    @admin.action(description="Volver a leer y calcular", permissions=["change"])
    def reprice(self, request: Any, leads: QuerySet[Lead]) -> None:
        for lead in leads:
            try_pricing(lead, request.user)
