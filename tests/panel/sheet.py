"""A quote's sheet, used as its script uses it."""

import json

from django.urls import reverse

from tests.panel.forms import as_shown
from voice.quotes.budgets import budget_of
from voice.quotes.models import Quote

HTMX = {"HX-Request": "true"}
NEW = {"label": "Portes", "precioUnitario": "30", "porcentajeMateriales": 0}


def budget(lead):
    return budget_of(Quote.objects.get(lead=lead))


def line(lead, name):
    """By its key or its label."""
    return next(each for each in budget(lead).partidas if name in (each.key, each.label))


def row_id(lead, name):
    return lead.quote.conceptos.get(key=line(lead, name).key).pk


def url(page, lead, name=None):
    return reverse(f"panel:{page}", args=[lead.pk, row_id(lead, name)] if name else [lead.pk])


def type_in(panel, lead, name, shown=None, **cell):
    seen = {"shown": json.dumps(dict.fromkeys(cell, shown))} if shown else {}
    return panel.post(url("concepto-cell", lead, name), cell | seen, headers=HTMX)


def opened(panel, address, form="form"):
    """Gives a function that saves that form, as it was shown, with some changes."""
    shown = as_shown(panel.get(address).context[form])
    rows = json.loads(shown.pop("mediciones", "[]"))
    return lambda mediciones=rows, **changes: panel.post(address, shown | measured(mediciones) | changes)


def measured(rows):
    columns = "comentario", "unidades", "largo", "ancho", "alto"
    return {f"mediciones-{column}": [row[at] for row in rows] for at, column in enumerate(columns)}


def add(panel, lead, query="", **fields):
    return opened(panel, url("concepto-add", lead) + query)(**({} if query else NEW) | fields)


def undo(panel, lead):
    return panel.post(url("lead-undo", lead), follow=True)
