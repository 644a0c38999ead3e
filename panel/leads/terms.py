"""A quote's Condiciones: its terms and its tax."""

from copy import copy
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from panel.leads.pages import get_lead, one_at_a_time, refusals, render_lead
from plano.budget.wire import tax_rule_from_wire, tax_rule_to_wire
from plano.firms.access import MemberRequest, member_required
from plano.web.edits import SHOWN, EditForm
from plano.web.forms import DateInput, FigureField
from voice.quotes.budgets import budget_of, tax_rule_of
from voice.quotes.editing import Editor, update_quote
from voice.quotes.models import Quote
from voice.quotes.taxes import acknowledge_rate, own_tax, todays_rule

OWN_TAX = "own_rate", "own_reason"
TAX_FIELDS = "tax_conditions", *OWN_TAX


class TermsForm(EditForm, forms.ModelForm):
    tax_conditions = forms.MultipleChoiceField(
        label="Condiciones del tipo reducido que confirmas", required=False, widget=forms.CheckboxSelectMultiple
    )
    own_rate = FigureField(
        label="Otro tipo para este presupuesto (%)",
        required=False,
        min_value=0,
        max_value=100,
        help_text="Solo para un caso especial, como una rehabilitación. Vacío, se calcula.",
    )
    own_reason = forms.CharField(
        label="Motivo de ese tipo", required=False, max_length=200, help_text="El cliente lo lee en el presupuesto."
    )

    class Meta:
        model = Quote
        fields = [
            *TAX_FIELDS,
            *("title", "discount_percent", "validity_days", "starts_on", "ends_on", "summary", "excluded"),
            *("payment_schedule", "guarantee", "notes", "off_premises", "show_line_prices", "show_measurements"),
        ]
        widgets = {"starts_on": DateInput, "ends_on": DateInput}

    def __init__(self, data: Any, instance: Quote) -> None:
        self.rule = rule = tax_rule_of(instance)
        own = {"own_rate": rule.rate if rule.reason else None, "own_reason": rule.reason}
        super().__init__(data, instance=instance, initial=own)
        conditions = tax_rule_from_wire(instance.tax_rule).conditions if instance.tax_rule else ()
        self.fields["tax_conditions"].choices = zip(conditions, conditions, strict=True)  # type: ignore[attr-defined]
        if not conditions:
            del self.fields["tax_conditions"]
        self.fields["discount_percent"].required = False

    def clean_discount_percent(self) -> Decimal:
        return self.cleaned_data["discount_percent"] or Decimal(0)

    def clean(self) -> None:
        data = self.cleaned_data
        start, end = data.get("starts_on"), data.get("ends_on")
        if start and end and end < start:
            self.add_error("ends_on", "No puede ser anterior al inicio.")
        if data.get("own_rate") is not None and data.get("own_reason") == "":
            self.add_error("own_reason", "Di por qué lleva ese tipo.")
        elif data.get("own_reason") and data.get("own_rate", 0) is None and "own_rate" not in self.changed_data:
            self.add_error("own_rate", "Pon el tipo al que se refiere el motivo.")

    @property
    def terms(self) -> dict[str, Any]:
        """The quote's fields that the person changed."""
        terms = {name: value for name, value in self.edits.items() if name not in OWN_TAX}
        if self.edits.keys() & set(OWN_TAX):
            terms["own_tax"] = own_tax(self.rule.nombre, *(self.cleaned_data[name] for name in OWN_TAX))
        return terms


class CopiedTermsForm(TermsForm):
    """The terms that may be true of the first client alone."""

    prefix = "copia"

    def __init__(self, data: Any, instance: Quote) -> None:
        super().__init__(data, instance)
        names = ["title", "notes", "excluded", "tax_conditions", SHOWN]
        names += [*(["summary"] if instance.summary else ()), *(OWN_TAX if self.rule.reason else ())]
        self.fields = {name: self.fields[name] for name in names if name in self.fields}


@member_required
@one_at_a_time
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    form = TermsForm(request.POST or None, instance=copy(lead.quote))
    if form.is_valid():
        with refusals(request, form):
            if form.terms:
                update_quote(lead.quote, Editor(request.user), "Cambia las condiciones", **form.terms)
            said = acknowledge_rate(lead.quote) if form.edits.keys() & set(TAX_FIELDS) else ""
            messages.success(request, f"Condiciones guardadas. {said}".strip())
            return redirect("panel:lead", pk)
    return render_lead(request, lead, "panel/leads/terms.html", form=form, budget=budget_of(lead.quote))


@member_required
@require_POST
def tax(request: MemberRequest, pk: int) -> HttpResponse:
    """Answers either notice about tax: applies a newer rule, or acknowledges a change of rate."""
    quote = get_lead(pk).quote
    if "aplicar" not in request.POST:
        acknowledge_rate(quote)
        return redirect("panel:lead", pk)
    with refusals(request):
        rule = todays_rule(quote)
        update_quote(quote, Editor(request.user), "Aplica la regla de impuesto de hoy", tax_rule=tax_rule_to_wire(rule))
        pending = (
            "" if set(rule.conditions) <= set(quote.tax_conditions) else " Confirma sus condiciones, si se cumplen."
        )
        messages.success(request, f"El presupuesto sigue ya la regla de hoy.{pending}")
    return redirect("panel:lead-terms", pk)
