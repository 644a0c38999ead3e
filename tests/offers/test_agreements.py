"""A won job has one amount."""

from dataclasses import fields, replace

import pytest
from django.urls import reverse

from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure
from panel.sending.months import last_months
from plano.budget.money import euros
from plano.catalog.models import UnitPrice
from plano.ops.jobs import run_pending
from plano.templatetags.plano import round_euros
from tests.offers.sent import answer, change, days_pass, fresh, says, send, set_terms
from tests.offers.test_page import url
from tests.offers.test_panel import press_send
from voice.changes.qualities import frozen_qualities
from voice.leads.offers import offer_for
from voice.offers.agreements import agreement_of
from voice.offers.difference import difference
from voice.offers.documents import agreed_pdf
from voice.quotes.editing import Editor, edit_concepto


@pytest.fixture
def won(lead):
    """Accepted with one of its two options."""
    option = change(lead, "Toldo", 50_000, opcional=True)
    change(lead, "Pérgola", 70_000, opcional=True)
    return answer(send(lead), picks=[option])


def mark(panel, lead, status):
    panel.post(reverse("panel:lead-status", args=[lead.pk]), {"status": status})


def sending_tab(panel, lead):
    return panel.get(reverse("sending:send", args=[lead.pk]))


def assert_shown_everywhere(panel, lead, amount):
    assert round_euros(amount) in panel.get(reverse("panel:leads")).text
    assert f'id="total">{euros(amount)}' in panel.get(reverse("panel:lead", args=[lead.pk])).text
    assert f"Acordado por <strong>{euros(amount)}" in sending_tab(panel, lead).text
    assert last_months()[-1].won_amount == amount


def test_what_was_accepted_is_the_amount_everywhere(client, panel, lead, won):
    amount = fresh(lead).quote.total + 60_500
    assert_shown_everywhere(panel, lead, amount)
    assert panel.get(reverse("panel:lead", args=[lead.pk])).context["budget"].total == amount
    page = client.get(url(won)).text
    assert (euros(amount) in page, euros(won.total) in page, url(won, "pdf", 1) in page) == (True, False, False)
    pdfs = [
        client.get(url(won, "agreed-pdf", 1)),
        panel.get(reverse("sending:agreed-pdf", args=[lead.pk, 1])),
        panel.get(reverse("panel:lead-document", args=[lead.pk, "pdf"])),
    ]
    [pdf] = {response.getvalue() for response in pdfs}
    wanted = [euros(amount), "Toldo", "Cliente de Prueba lo aceptó", "Modelo de formulario de desistimiento"]
    assert says(pdf, *wanted, euros(won.total), "Pérgola", "RECHAZO") == wanted


def test_later_changes_are_pending_until_they_are_accepted(client, panel, lead, won):
    assert agreement_of(fresh(lead)).pending is None
    change(lead, "Espejo", 10_000)
    assert "Cambios pendientes de aceptar</a>: +121,00" in panel.get(reverse("panel:lead", args=[lead.pk])).text
    press_send(panel, lead, last_version=1)
    second, after = lead.versions.first(), won.amount + 12_100
    assert_shown_everywhere(panel, lead, won.amount)
    assert second.total == client.get(url(second)).context["offer"].budget.total == after
    assert says(second.pdf.read(), euros(after))
    answer(second, picks=second.picks)
    assert_shown_everywhere(panel, lead, after)
    assert agreement_of(fresh(lead)).pending is None


def test_a_firms_new_phone_is_no_pending_change(firm, lead, won):
    firm.phone = "+34910000000"
    firm.save()
    assert agreement_of(fresh(lead)).pending is None


def test_the_pdf_of_an_acceptance_is_made_once_and_is_what_an_erasure_keeps(firm, lead, stored_pdfs, won, settings):
    first = agreed_pdf(won)
    settings.PLANO_PDF_WRITER = "no.longer.there"
    assert agreed_pdf(lead.versions.get()) == first
    [kept] = erase_leads(firm, [lead.pk], Erasure.Reason.REQUEST)
    run_pending()
    assert (kept.pdf.read(), len(stored_pdfs())) == (first, 1)


def test_a_version_that_nobody_agreed_has_no_such_pdf(client, lead):
    assert client.get(url(send(lead), "agreed-pdf", 1)).status_code == 404


def test_a_job_won_by_hand_stays_won_at_its_amount_when_a_change_is_refused(panel, lead):
    first = send(lead)
    mark(panel, lead, "won")
    days_pass(first, 40)
    assert lead.versions.get().state == "Acordado"
    change(lead)
    answer(send(lead), "refused")
    assert fresh(lead).status == "won"
    assert_shown_everywhere(panel, lead, first.total)


def test_a_job_won_before_anything_was_sent_is_frozen_and_mails_nobody(panel, lead, smtp):
    total = lead.quote.total
    mark(panel, lead, "won")
    change(lead)
    assert_shown_everywhere(panel, lead, total)
    assert not lead.mails.exists()


def test_the_firm_can_take_back_its_own_word_and_not_the_clients(panel, lead):
    option = change(lead, opcional=True)
    version = send(lead)
    panel.post(reverse("sending:agree", args=[lead.pk, 1]), {"picks": [option]})
    assert_shown_everywhere(panel, lead, version.total + 12_100)
    mark(panel, lead, "sent")
    assert (agreement_of(fresh(lead)), lead.versions.get().amount, lead.versions.get().picks) == (
        None,
        version.total,
        [],
    )
    answer(version)
    mark(panel, lead, "sent")
    assert agreement_of(fresh(lead)).version == version


def ticked(client, version):
    return [line.label for _, is_ticked, line in client.get(url(version)).context["options"] if is_ticked]


def test_ticks_outlive_the_comparison_of_qualities_and_a_new_version(client, lead):
    option = change(lead, "Toldo", opcional=True)
    change(lead, "Pérgola", opcional=True)
    first = send(lead, frozen_qualities(fresh(lead).quote))
    client.post(url(first, "figures"), {"version": 1, "picks": [option]})
    client.get(reverse("changes:qualities", args=[first.token]))
    assert ticked(client, first) == ["Toldo"]
    client.cookies.clear()
    assert ticked(client, send(lead)) == ["Toldo"]


def test_a_member_who_tries_the_options_ticks_none_for_the_client(client, panel, lead):
    option = change(lead, "Toldo", opcional=True)
    version = send(lead)
    panel.post(url(version, "figures"), {"version": 1, "picks": [option]})
    assert (ticked(panel, version), ticked(client, version)) == (["Toldo"], [])


def test_after_a_refused_change_the_next_starts_from_the_agreed_options(client, lead, won):
    second = send(lead)
    client.post(url(second, "figures"), {"version": 2})
    answer(second, "refused")
    assert ticked(client, send(lead)) == ["Toldo"]


@pytest.mark.parametrize(
    "edit",
    [{"estancia": "Terraza"}, {"capitulo": "pintura"}, {"porcentajeMateriales": 30}, {"texto": "De lona acrílica"}],
    ids=str,
)
def test_the_sending_tab_sees_a_change_to_a_line_that_moves_no_amount(panel, lead, edit):
    key = change(lead, "Toldo")
    send(lead)
    edit_concepto(lead.quote.conceptos.get(key=key), Editor(), edit)
    assert "Versión 2, sin enviar" in sending_tab(panel, lead).text


@pytest.mark.parametrize(("name", "value"), [("color", "#aa0000"), ("logo", "logos/otro.png"), ("nif", "B12345674")])
def test_the_sending_tab_sees_a_change_to_the_letterhead(panel, firm, lead, name, value):
    send(lead)
    type(firm).objects.update(**{name: value})
    assert "Versión 2, sin enviar" in sending_tab(panel, lead).text


def test_every_part_of_an_offer_is_compared(lead):
    offer = offer_for(lead)
    apart = {"budget", "wording", "issued_on", "valid_until", "number", "version", "incomplete"}
    names = {each.name for each in fields(offer)} - apart
    assert [name for name in names if not difference(offer, replace(offer, **{name: object()}))] == []


def test_the_sending_tab_sees_a_new_validity_and_not_the_passing_of_days(panel, lead):
    days_pass(send(lead), 5)
    assert not sending_tab(panel, lead).context["is_outdated"]
    set_terms(lead, validity_days=60)
    assert "los días de validez" in sending_tab(panel, lead).text


def test_the_sending_tab_warns_of_flagged_lines_and_of_starter_prices(panel, lead):
    own, sink = change(lead, "Toldo"), lead.quote.conceptos.get(key="cocina.fregadero")
    lead.quote.conceptos.filter(key=own).update(warning="Revisa su precio.")
    page = sending_tab(panel, lead)
    assert "«Toldo». Revisa su precio." in page.text
    assert "precios orientativos" in page.text
    assert (str(sink) in page.context["starter_priced"], "Toldo" in page.context["starter_priced"]) == (True, False)
    edit_concepto(sink, Editor(), {"precioUnitario": 31_000})
    # The quote still has the starter prices that it was made with, whatever the firm's are now.
    UnitPrice.objects.update(orientativo=False)
    assert set(page.context["starter_priced"]) - set(sending_tab(panel, lead).context["starter_priced"]) == {str(sink)}


def test_a_difference_says_which_options_its_totals_leave_out(client, lead):
    awning = change(lead, "Toldo", opcional=True)
    send(lead)
    change(lead)
    second = send(lead)
    assert f"a {euros(second.total)}, sin contar los opcionales." in client.get(url(second)).text
    answer(second, picks=[awning])
    change(lead, "Espejo")
    assert ", con los opcionales ya elegidos." in client.get(url(send(lead))).text
    change(lead, "Persiana", opcional=True)
    assert ", con los opcionales ya elegidos y sin los demás." in client.get(url(send(lead))).text


def test_a_discount_that_only_follows_the_lines_is_not_called_a_new_price(lead):
    set_terms(lead, discount_percent=5)
    before = offer_for(fresh(lead))
    change(lead, price=10_000)
    *_, discount = (each for each in difference(before, offer_for(fresh(lead))).lines if each.before)
    assert (discount.amount, discount.details) == (-500, ["el mismo porcentaje, sobre otro importe"])
