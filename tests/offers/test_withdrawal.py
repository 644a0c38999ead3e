"""An acceptance binds, and can be withdrawn."""

import re

import pytest
from django.urls import reverse

from plano.budget.money import euros
from plano.ops.jobs import run_pending
from tests.offers.sent import answer, change, days_pass, fresh, says, send, set_terms
from tests.offers.test_page import reply, url
from voice.offers.agreements import agreement_of
from voice.offers.withdrawal import EARLY_START

LINK, HAND_OVER = "Desistir del contrato aquí</a>", "Entrégale al cliente el justificante"


def withdraw(client, version, **fields):
    response = client.post(url(version, "withdraw"), {"name": "Cliente Firmante"} | fields, follow=True)
    version.refresh_from_db()
    return response


def mailed(smtp, subject):
    [message] = (message for message in smtp if subject in message.subject)
    return message


def test_the_page_states_the_duty_to_pay_the_terms_the_form_and_an_unticked_request(client, lead):
    text = client.get(url(send(lead))).text
    assert 'value="accepted">Acepto, con obligación de pago<' in text
    assert all(words in text for words in ("Le devolveremos", "Modelo de formulario de desistimiento", EARLY_START))
    assert "checked" not in re.search(r'<input[^>]*name="early_start"[^>]*>', text)[0]


def test_a_contract_made_on_the_premises_has_none_of_it(client, lead):
    set_terms(lead, off_premises=False)
    version = send(lead)
    assert "desist" not in client.get(url(version)).text.lower()
    assert LINK not in reply(client, version, early_start="on").text
    withdraw(client, version)
    assert (version.is_agreed, version.early_start) == (True, False)


@pytest.mark.parametrize(("asked", "told"), [({"early_start": "on"}, "Ha pedido que"), ({}, "No ha pedido que")])
def test_the_request_to_start_early_counts_only_if_ticked(client, panel, lead, smtp, asked, told):
    reply(client, send(lead), **asked)
    run_pending()
    notice, receipt = mailed(smtp, "Presupuesto aceptado"), mailed(smtp, ", aceptado")
    assert told in notice.body
    assert told in panel.get(reverse("sending:send", args=[lead.pk])).text
    assert bool(says(receipt.attachments[0].content, EARLY_START)) == bool(asked)


def test_refusing_asks_first(client, lead):
    version = send(lead)
    page = client.post(url(version), {"version": 1, "name": "Cliente Firmante", "comment": "Muy caro", "refusing": ""})
    assert all(words in page.text for words in ("¿Rechazar este presupuesto?", "Cliente Firmante", "Muy caro"))
    assert lead.versions.get().answer == ""


def test_withdrawing_has_a_confirming_step_and_a_receipt_and_the_firm_sees_it(client, panel, lead, smtp):
    version = send(lead)
    assert LINK in reply(client, version).text
    run_pending()
    panel.get(reverse("sending:send", args=[lead.pk]))
    assert "Confirmar desistimiento" in client.get(url(version, "withdraw")).text
    assert fresh(lead).status == "won"
    for _ in range(2):
        page = withdraw(client, version, email="otro@example.com").text
    assert ("Has desistido del contrato" in page, LINK in page) == (True, False)
    assert (fresh(lead).status, agreement_of(fresh(lead)), version.withdrawn_by) == ("lost", None, "Cliente Firmante")
    assert all(words in panel.get(reverse("sending:pipeline")).text for words in ("1 por atender", "Desistido"))
    run_pending()
    notice, receipt = mailed(smtp, "Desistimiento"), mailed(smtp, ", desistido")
    assert (notice.to, receipt.to) == (["empresa@example.com"], ["otro@example.com"])
    pdf = client.get(url(version, "agreed-pdf", 1)).getvalue()
    assert pdf == receipt.attachments[0].content
    assert says(pdf, "Cliente Firmante desistió", "Puede desistir hasta") == ["Cliente Firmante desistió"]


@pytest.mark.parametrize(("days", "can"), [(14, True), (15, False)])
def test_the_period_runs_through_its_fourteenth_day(client, lead, days, can):
    version = answer(send(lead))
    days_pass(version, days)
    assert (LINK in client.get(url(version)).text) == can
    withdraw(client, version)
    assert bool(version.withdrawn_at) == can


@pytest.mark.parametrize(("days", "standing"), [(20, [1]), (5, [])])
def test_a_change_is_withdrawn_alone_only_once_the_first_period_is_over(client, lead, days, standing):
    first = answer(send(lead))
    days_pass(first, days)
    change(lead)
    page = withdraw(client, answer(send(lead))).text
    assert [version.version for version in lead.versions.agreed()] == standing
    assert fresh(lead).status == ("won" if standing else "lost")
    assert (f"que aceptaste por {euros(first.total)}" in page) == bool(standing)


def test_a_new_version_does_not_hide_the_way_to_withdraw(client, lead):
    answer(send(lead))
    second = send(lead)
    assert LINK in client.get(url(second)).text
    assert "Descargar el justificante" in withdraw(client, second).text
    assert not lead.versions.agreed().exists()


def test_with_no_mail_the_firm_is_told_to_hand_over_each_receipt_until_it_has(client, panel, lead):
    tab, version = reverse("sending:send", args=[lead.pk]), answer(send(lead))
    for what in ("aceptación", "desistimiento"):
        assert f"{HAND_OVER} de su {what}" in panel.get(tab).text
        assert "Entrégale el justificante" in panel.get(reverse("sending:pipeline")).text
        panel.post(reverse("sending:receipt", args=[lead.pk, 1]), {"handed": ""})
        assert HAND_OVER not in panel.get(tab).text
        withdraw(client, version)


def test_a_client_who_gives_no_address_is_mailed_nothing_until_the_firm_has_one(client, panel, lead, smtp):
    tab = reverse("sending:send", args=[lead.pk])
    reply(client, send(lead), email="")
    assert not lead.mails.exclude(to="").exists()
    assert HAND_OVER in panel.get(tab).text
    panel.post(reverse("sending:receipt", args=[lead.pk, 1]), {"to": "cliente@example.com"})
    assert HAND_OVER not in panel.get(tab).text
    run_pending()
    assert (mailed(smtp, ", aceptado").to, lead.versions.get().receipt_due) == (["cliente@example.com"], False)
