"""A whole flat's page against the list of leads, and saving one line of a long budget against a short one."""

import time
from dataclasses import replace
from decimal import Decimal
from itertools import count

from django.core.management import call_command
from django.test import override_settings
from django_scopes import scope

from interpretation.lexicon.store import load_starter_entries
from panel.leads.concepto_form import ConceptoForm, line_values
from plano.budget.result import BLANK, Medicion
from plano.budget.vocabulary import Capitulo
from plano.firms.models import Firm, Member
from plano.web.paging import PAGE_SIZE
from tests.cast import enrol, signed_in, submit
from tests.panel.forms import as_shown
from tests.panel.sheet import HTMX, line, url
from voice.quotes.editing import Editor, add_conceptos
from voice.quotes.reconciliation import stored_form

SHORT, LONG, ROUNDS = 28, 990, 40
FROM_A_FILE = {
    "texto": "Suministro y colocación. " * 20,
    "mediciones": (Medicion("Planta", *[Decimal("1.5")] * 3),) * 4,
}
FLAT = "Reforma integral de estilo nórdico, con isla, encimera de mármol y parquet en espiga"


def measured(*requests):
    """Each one's least processor time and its answer's size. They take turns."""
    times, sizes = [float("inf")] * len(requests), [0] * len(requests)
    for _ in range(ROUNDS):
        for at, request in enumerate(requests):
            start = time.process_time()
            response = request()
            times[at], sizes[at] = min(times[at], time.process_time() - start), len(response.content)
            assert response.status_code == 200
    return times, sizes


def kitchen_of(firm, lines):
    lead, chapters = submit(firm, ""), list(Capitulo)
    more = (
        replace(BLANK, label=f"Concepto {n}", capitulo=chapters[n % len(chapters)], cantidad=Decimal(n + 1) / 4)
        for n in range(lines - lead.quote.conceptos.count())
    )
    priced = [stored_form(replace(each, precio_unitario=1234, material_share=40, **FROM_A_FILE)) for each in more]
    add_conceptos(lead.quote, Editor(), "Carga", priced)
    return lead


def saving(panel, lead, page):
    address, prices = url(page, lead, "cocina.solado"), count(100)
    form = {}
    if page == "concepto-edit":
        form = as_shown(ConceptoForm(None, lead.quote, line_values(line(lead, "cocina.solado")))) | {"shown": ""}
    return lambda: panel.post(address, form | {"precioUnitario": next(prices)}, headers=HTMX)


@override_settings(ALLOWED_HOSTS=["testserver"], WHITENOISE_AUTOREFRESH=False)
def main():
    call_command("migrate", verbosity=0)
    load_starter_entries()
    firm = Firm.objects.create(name="Reformas de Prueba", slug="prueba")
    with scope(firm=firm):
        panel = signed_in(enrol(firm, "titular", Member.Role.OWNER))
        for _ in range(PAGE_SIZE):
            submit(firm)
        flat = submit(firm, FLAT, tipoReforma="integral", m2Suelo=80)
        address = url("lead", flat)
        (listed, page), _ = measured(lambda: panel.get("/panel/"), lambda: panel.get(address))
        print(f"a flat's page, {flat.quote.conceptos.count()} lines: {page * 1e3:.1f} ms")
        print(f"  {page / listed:.1f} times the list of leads (target at most 5)")
        leads = kitchen_of(firm, SHORT), kitchen_of(firm, LONG)
        for page, name in (("concepto-cell", "a cell"), ("concepto-edit", "a line's form")):
            (short, long), sizes = measured(*(saving(panel, lead, page) for lead in leads))
            print(f"saving {name} among {LONG}: {long * 1e3:.1f} ms, and {sizes[1] / 1e3:.1f} kB sent")
            print(f"  {long / short:.1f} times as long as among {SHORT} (target at most 3)")
