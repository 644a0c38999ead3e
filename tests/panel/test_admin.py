import pytest
from django.contrib import admin
from django.urls import reverse

from plano.catalog.book import price_book
from plano.catalog.models import CatalogItem
from plano.firms.models import Firm
from tests.panel.forms import as_shown


def page_of(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def save(admin_client, url, **changes):
    context = admin_client.get(url).context
    forms = [context["adminform"].form, *(inline.formset for inline in context["inline_admin_formsets"])]
    response = admin_client.post(url, as_shown(*forms) | changes)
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
