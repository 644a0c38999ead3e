"""Every stored budget, as today's code reads it."""

import json

from django_scopes import scopes_disabled

from voice.leads.models import Lead
from voice.quotes.budgets import budget_of


def described(budget):
    lines = [
        f"{line.label} | {float(line.cantidad)} × {line.precio_unitario} = {line.importe}{' opcional' * line.opcional}"
        for line in budget.partidas
    ]
    return {"lines": lines, "subtotal": budget.subtotal, "tax": budget.impuesto.importe, "total": budget.total}


@scopes_disabled()
def main():
    budgets = {}
    for lead in Lead.objects.order_by("pk"):
        budgets[f"{lead.pk}"] = described(budget_of(lead.quote))
        for version in lead.versions.all():
            sent = {"answer": version.answer, "pdf": version.pdf.read().decode()}
            budgets[f"{lead.pk}, {version.number} v{version.version}"] = described(version.agreed_offer.budget) | sent
    print(json.dumps(budgets, indent=1, ensure_ascii=False))
