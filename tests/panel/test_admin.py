import json
import re
from functools import partial
from io import StringIO
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import CASCADE
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.translation import gettext, pgettext

from panel.privacy.admin import Erasing
from panel.privacy.models import Erasure, KeptContract
from plano.budget.money import euros
from plano.catalog.book import price_book
from plano.catalog.models import AjusteRule, CatalogItem, TaxRule, UnitPrice, ZoneFactor
from plano.firms.models import Firm, Member
from tests.cast import PASSWORD
from tests.offers.sent import answer, change, fresh, send
from tests.panel.forms import as_shown
from voice.leads.models import Lead
from voice.offers.agreements import agreement_of


def page_of(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def save(admin_client, url, **changes):
    response = admin_client.post(url, shown(admin_client, url) | changes)
    assert response.status_code == 302, response.context["errors"]


def test_every_models_pages_open(admin_client, lead):
    for model in admin.site._registry:
        assert admin_client.get(page_of(model, "changelist"), {"q": "cocina"}, follow=True).status_code == 200
        assert admin_client.get(page_of(model, "add"), follow=True).status_code in (200, 403)
        if row := model._base_manager.first():
            assert admin_client.get(page_of(model, "change", row.pk), follow=True).status_code == 200


@pytest.mark.parametrize("text", ["Preferencias detectadas", '<mark class="">isla</mark>', "Derribo de tabique"])
def test_a_leads_page_shows_its_preferences_and_conceptos(admin_client, lead, text):
    assert text in admin_client.get(page_of(type(lead), "change", lead.pk)).text


def test_a_job_won_in_the_admin_has_its_amount_fixed_until_the_status_is_taken_back(admin_client, lead):
    page, amount = page_of(Lead, "change", lead.pk), lead.quote.total
    save(admin_client, page, status="won", name="Otra Clienta")
    change(lead)
    version = agreement_of(fresh(lead)).version
    assert (version.amount, version.offer.client.name) == (amount, "Otra Clienta")
    assert f'field-agreed">{euros(amount)}' in admin_client.get(page_of(Lead, "changelist")).text.replace(
        "&nbsp;", "\xa0"
    )
    save(admin_client, page, status="lost")
    assert agreement_of(fresh(lead)) is None


def test_a_firm_added_in_the_admin_has_prices(admin_client):
    save(admin_client, page_of(Firm, "add"), name="Nueva de Prueba", slug="nueva")
    assert "isla_cocina" in price_book(Firm.objects.get(slug="nueva")).recipes


def test_a_price_edited_in_the_admin_becomes_a_version(admin_client, firm):
    item = CatalogItem.objects.get(codigo="suelo.madera.media")
    save(admin_client, page_of(CatalogItem, "change", item.pk), precio="60,50")
    rate = price_book(firm).items[item.codigo].rate
    assert (rate.precio, rate.version) == (6050, 2)


def test_a_firm_can_be_deleted_with_all_that_it_holds(admin_client, lead):
    admin_client.post(page_of(Firm, "delete", lead.firm.pk), {"post": "yes"})
    assert not Firm.objects.exists()


def shown(admin_client, url):
    context = admin_client.get(url).context
    return as_shown(context["adminform"].form, *(inline.formset for inline in context["inline_admin_formsets"]))


@pytest.mark.parametrize(
    ("model", "theirs", "mine"),
    [
        (CatalogItem, {"precio": 12_345}, {"nombre": "Otro"}),
        (UnitPrice, {"precio": 12_345}, {"label": "Otro"}),
        (AjusteRule, {"motivo": "Suyo"}, {"label": "Otro"}),
        (TaxRule, {"rate": 5}, {"nombre": "Otro"}),
        (Firm, {"validity_days": 45}, {"name": "Otra"}),
        (Lead, {"phone": "+34600000009"}, {"name": "Otra"}),
        (Member, {"role": "colleague"}, {"costs_allowed": True}),
        (User, {"is_active": False}, {"first_name": "Otra"}),
    ],
)
def test_a_page_left_open_saves_only_what_was_changed_on_it(owner, admin_client, lead, model, theirs, mine):
    row = model.objects.filter(pk=model.objects.first().pk)
    url = page_of(model, "change", row.get().pk)
    assert 'name="shown"' in admin_client.get(url).text
    stale = shown(admin_client, url)
    row.update(**theirs)
    assert admin_client.post(url, stale | mine).status_code == 302
    assert row.values(*theirs, *mine).get() == theirs | mine


def test_what_is_already_taken_is_refused_in_words(admin_client, firm):
    ZoneFactor.objects.create(firm=firm, provincia="28", factor=1)
    other = ZoneFactor.objects.create(firm=firm, provincia="08", factor=1)
    item = {"firm": firm.pk, "codigo": "suelo.madera.media", "nombre": "Otro", "precio": "1"}
    for url, answers, refusal in [
        (page_of(CatalogItem, "add"), item, "Ya hay un artículo con ese código"),
        (page_of(ZoneFactor, "change", other.pk), {"provincia": "28"}, "Esa provincia ya tiene factor"),
        (page_of(Firm, "add"), {"name": "Otra", "slug": firm.slug}, "«Dirección pública» ya está en uso"),
    ]:
        assert refusal in admin_client.post(url, shown(admin_client, url) | answers).text


def test_an_items_code_cannot_be_changed_to_anothers(admin_client, firm):
    first, second = CatalogItem.objects.all()[:2]
    save(admin_client, page_of(CatalogItem, "change", first.pk), codigo=second.codigo)
    assert CatalogItem.objects.get(pk=first.pk).codigo == first.codigo


def test_two_ajustes_may_share_a_name(admin_client, firm, vocabulary):
    rule = {"label": "Espiga", "motivo": "Otra.", "tipo": "factor", "factor": "1,1", "triggers": ["espiga"]}
    save(admin_client, page_of(AjusteRule, "add"), firm=firm.pk, **rule)
    assert price_book(firm).ajustes["espiga_2"].triggers == {"espiga"}


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_a_lead_erases_it_and_keeps_its_contract(
    admin_client, lead, in_bulk, django_capture_on_commit_callbacks
):
    answer(version := send(lead))
    selection = {"action": "delete_selected", "_selected_action": lead.pk}
    url = page_of(Lead, "changelist") if in_bulk else page_of(Lead, "delete", lead.pk)
    with django_capture_on_commit_callbacks(execute=True):
        page = admin_client.post(url, selection | {"post": "yes"}, follow=True)
    contract = KeptContract.objects.get()
    assert (Lead.objects.count(), Erasure.objects.get().leads, contract.number) == (0, [lead.pk], version.number)
    assert contract.pdf.read().startswith(b"%PDF")
    assert "Se ha eliminado" in page.text


def test_a_firm_stays_while_it_has_a_contract_to_keep(admin_client, lead):
    answer(send(lead))
    for model, pk in [(Firm, lead.firm_id), (Lead, lead.pk), (Firm, lead.firm_id)]:
        page = admin_client.post(page_of(model, "delete", pk), {"post": "yes"})
        assert model is Lead or "hay que conservar" in page.text
    assert (Firm.objects.count(), KeptContract.objects.count()) == (1, 1)


def test_no_other_page_of_the_admin_cascades_to_a_lead():
    reaching, parents = set(), {Lead}
    while parents:
        reaching |= parents
        keys = (field for model in parents for field in model._meta.fields if field.is_relation)
        parents = {key.related_model for key in keys if key.remote_field.on_delete is CASCADE} - reaching
    assert all(isinstance(admin.site.get_model_admin(model), Erasing) for model in reaching)


def test_no_heading_in_the_admin_is_a_name_from_the_code(admin_client, lead):
    answer(send(lead))
    english = re.compile(r"\b(at|by|of|name|quote|user|task|result|status|key|data|text|undo\w*|lead|firm|job)\b")
    headings = set()
    for model in admin.site._registry:
        row = model._base_manager.first()
        for url in [page_of(model, "changelist"), *([page_of(model, "change", row.pk)] if row else [])]:
            page = admin_client.get(url, follow=True).text
            found = re.findall(r"<(label|th|h1|h2|caption)\b[^>]*>(.*?)</\1>", page, re.DOTALL)
            headings |= {" ".join(strip_tags(text).split()) for _, text in found}
    assert [each for each in headings if english.search(each.lower()) and "." not in each] == []


def test_the_compiled_spanish_is_that_of_its_source():
    source = Path(settings.LOCALE_PATHS[0], "es/LC_MESSAGES/django.po").read_text("utf-8")
    entries = re.findall(r'(?:msgctxt "(.+)"\n)?msgid (".+")\nmsgstr (".+")', source)
    assert entries
    for context, english, spanish in entries:
        translate = partial(pgettext, context) if context else gettext
        assert translate(json.loads(english)) == json.loads(spanish)


def test_create_firm_never_lets_an_owner_into_the_admin(db, client, monkeypatch):
    monkeypatch.setattr("panel.management.commands.create_firm.install", lambda: None)
    monkeypatch.setattr("sys.stdin", StringIO(PASSWORD))
    call_command("create_firm", "Reformas de Ejemplo", "titular@example.com", "--admin", stdout=(said := StringIO()))
    operator = re.search(r"clave +(\S+) (\S+)", said.getvalue()).groups()
    for (username, password), status in [(("titular@example.com", PASSWORD), 302), (operator, 200)]:
        assert client.login(username=username, password=password)
        assert client.get(page_of(Lead, "changelist")).status_code == status
