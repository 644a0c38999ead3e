import re
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.contrib.messages import get_messages
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from interpretation.portal.models import ApiKey
from panel.team.models import Invitation
from plano.catalog.models import Rise
from plano.web import once
from plano.web.models import SentForm
from tests.cast import PASSWORD
from voice.leads.models import Lead

NEW_CLIENT = {"name": "Otra Clienta de Prueba", "provincia": "28"}


def drawn(client, url):
    """The token that the page at this address gives its forms."""
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]}


@pytest.fixture
def duplicating(panel, lead):
    url = reverse("panel:lead-duplicate", args=[lead.pk])
    return url, drawn(panel, url) | NEW_CLIENT


def test_the_same_page_sending_the_same_answers_acts_once(panel, duplicating):
    first, second = panel.post(*duplicating), panel.post(*duplicating)
    assert (Lead.objects.count(), second.url) == (2, first.url)
    assert once.REPEATED in map(str, get_messages(second.wsgi_request))


def test_other_answers_or_a_page_drawn_anew_act_again(panel, duplicating):
    url, answers = duplicating
    for sent in (answers, answers | {"name": "Tercera de Prueba"}, answers | drawn(panel, url)):
        panel.post(url, sent)
    assert Lead.objects.count() == 4


def test_a_renewed_token_does_not_make_it_another_page(panel, duplicating):
    url, answers = duplicating
    for _ in range(2):
        panel.post(url, answers | {"drawn_with": answers["csrfmiddlewaretoken"]} | drawn(panel, url))
    assert Lead.objects.count() == 2


def test_going_back_to_an_earlier_choice_is_no_repeat(panel, lead):
    page, (_, one, other, *_) = drawn(panel, reverse("panel:lead", args=[lead.pk])), Lead.Status.values
    for status in (one, other, one):
        panel.post(reverse("panel:lead-status", args=[lead.pk]), page | {"status": status})
    assert Lead.objects.get().status == one


def test_a_second_tap_on_a_removal_is_no_404(panel, firm):
    url = reverse("team:revoke", args=[Invitation.objects.create(firm=firm, email="nueva@example.com").pk])
    page = drawn(panel, reverse("team:team"))
    assert [panel.post(url, page).status_code for _ in range(2)] == [302, 302]


def test_reloading_a_new_keys_page_makes_no_second_key(admin_client):
    url = reverse("admin:portal_apikey_add")
    answers = drawn(admin_client, url) | {"name": "Portal de prueba"}
    assert "Clave creada" in admin_client.post(url, answers).text
    assert admin_client.post(url, answers).url == reverse("admin:portal_apikey_changelist")
    assert ApiKey.objects.count() == 1


def test_a_form_that_was_refused_is_not_remembered(panel, firm, duplicating, monkeypatch):
    url, answers = duplicating
    assert panel.post(url, answers | {"name": ""}).status_code == 200
    monkeypatch.setattr("panel.prices.rises.undo_rise", Mock(side_effect=ValidationError("Ahora no.")))
    rise = Rise.objects.create(firm=firm, percent=1, moved={})
    assert "Ahora no." in panel.post(reverse("panel:undo-rise", args=[rise.pk]), answers, follow=True).text
    panel.logout()
    assert panel.post(url, answers).url.startswith(reverse("panel:login"))
    assert not SentForm.objects.exists()


def test_signing_in_twice_signs_in_twice(client, owner):
    url = reverse("panel:login")
    answers = drawn(client, url) | {"username": owner.username, "password": PASSWORD}
    for _ in range(2):
        client.cookies.clear()
        assert client.post(url, answers, follow=True).request["PATH_INFO"] == reverse("panel:leads")


def test_a_repeat_waits_for_the_first_unless_its_process_has_died(panel, duplicating, monkeypatch):
    monkeypatch.setattr(once, "PATIENCE_SECONDS", 0.05)
    panel.post(*duplicating)
    SentForm.objects.update(led_to="")
    assert (panel.post(*duplicating).status_code, Lead.objects.count()) == (503, 2)
    monkeypatch.undo()
    SentForm.objects.update(sent_at=timezone.now() - once.ABANDONED)
    assert (panel.post(*duplicating).status_code, Lead.objects.count()) == (302, 3)


def test_nothing_typed_is_kept_and_nothing_for_long(panel, duplicating):
    SentForm.objects.create(key="old", led_to="/", sent_at=timezone.now() - once.REMEMBERED - timedelta(seconds=1))
    panel.post(*duplicating)
    assert "Prueba" not in str(SentForm.objects.values().get())


def test_htmx_is_told_of_an_expired_sign_in_instead_of_being_sent_its_form(client, lead):
    response = client.get(reverse("panel:concepto-add", args=[lead.pk]), headers={"HX-Request": "true"})
    assert response.status_code == 401
