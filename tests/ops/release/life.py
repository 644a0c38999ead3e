"""What today's code does with a restored backup: each step's outcome, for every lead."""

import json

from django.contrib.auth.models import User
from django.test import Client, override_settings
from django_scopes import scope

from plano.firms.models import Firm
from tests.offers.sent import fresh, set_terms
from tests.ops.release.budgets import described
from voice.changes.requests import confirm
from voice.changes.trials import Trials
from voice.leads.models import Lead
from voice.leads.offers import offer_for
from voice.leads.orchestrator import price_lead
from voice.leads.own_quotes import duplicate_lead, update_lead
from voice.preferences.changes import Change
from voice.preferences.wire import preferences_from_wire
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, confirm_changes

TABS = ("", "?por=trabajo", "estancias/", "calidades/", "cambios/", "condiciones/", "cliente/", "enviar/")


def budget(lead):
    return described(budget_of(fresh(lead).quote))


def edit_innocently(lead):
    set_terms(lead, notes="La licencia la pide el cliente.")
    update_lead(fresh(lead), Editor(), {"name": "Otro Nombre", "presupuesto_target": 9_000_00})
    confirm_changes(fresh(lead).quote, Editor(), "Cambia el plazo", [Change("set", "urgencia", "alta")])


def confirm_pending(lead):
    for asked in lead.change_requests.filter(status="pending"):
        lead = fresh(lead)
        before, proposal = lead.quote.total, Trials(lead.quote).propose(asked.text, from_firm=not asked.by_client)
        confirm(asked, lead, Editor(), proposal.steps)
        yield {"text": asked.text, "previewed": proposal.amount, "moved": lead.quote.total - before}


def life_of(lead, panel, owner):
    prefs, sent = lead.quote.preferences, lead.versions.first()
    life = {
        "job": lead.quote.job,
        "pricing": lead.quote.pricing,
        "jobs": sorted(job.id for job in prefs.actuaciones),
        "left_out": sorted(each.key for each in prefs.exclusions),
        "pages": sorted({panel.get(f"/panel/solicitudes/{lead.pk}/{tab}").status_code for tab in TABS}),
        "keeps_its_title": not sent or sent.offer.title == offer_for(lead).title,
        "snapshots": [len(preferences_from_wire(each.preferences).rooms) for each in lead.snapshots.all()],
        "copied": budget(duplicate_lead(fresh(lead), {"name": "Copia", "provincia": lead.provincia}, owner))["lines"],
    }
    edit_innocently(lead)
    life |= {"edited": budget(lead), "replayed": sorted(job.id for job in fresh(lead).quote.preferences.actuaciones)}
    life["requests"] = list(confirm_pending(lead))
    price_lead(fresh(lead), todays_prices=True)
    return life | {"read_again": sorted(job.id for job in fresh(lead).quote.preferences.actuaciones)}


@override_settings(ALLOWED_HOSTS=["testserver"])
def main():
    owner, panel = User.objects.get(), Client()
    panel.force_login(owner)
    with scope(firm=Firm.objects.get()):
        print(json.dumps({lead.pk: life_of(lead, panel, owner) for lead in Lead.objects.order_by("pk")}))
