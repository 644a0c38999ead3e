from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from plano.budget.money import euros
from tests.cast import signed_in
from tests.offers.sent import answer, change, days_pass, fresh, send, set_terms
from voice.offers.mails import mail_client
from voice.offers.sending import renew_link
from voice.quotes.editing import Editor, edit_concepto, remove_concepto
from voice.quotes.models import Quote


def url(version, name="page", *args):
    return reverse(f"offers:{name}", args=[version.token, *args])


def reply(client, version, /, **fields):
    data = {"version": version.version, "name": "Cliente Firmante", "answer": "accepted", "total": version.total}
    response = client.post(url(version), data | fields, follow=True)
    version.refresh_from_db()
    return response


def test_the_page_shows_the_frozen_offer_and_nothing_of_the_firms_own(client, lead):
    key = change(lead, "Toldo <b>verde</b>", 50_000)
    edit_concepto(lead.quote.conceptos.get(key=key), Editor(), {"coste": 31_337})
    Quote.objects.update(avisos=["Un aviso interno"])
    version = send(lead)
    change(lead, "Aún sin enviar")
    response = client.get(url(version))
    assert euros(version.total) in response.text
    assert "Toldo &lt;b&gt;verde" in response.text
    for secret in ("313,37", "31337", "margen", "Aún sin enviar", "aviso interno"):
        assert secret not in response.text
    assert "no-store" in response["Cache-Control"]


def test_hidden_line_prices_stay_hidden_in_the_lines_and_in_the_difference(client, lead):
    change(lead, "Estantes", 7_000)
    set_terms(lead, show_line_prices=False)
    send(lead)
    change(lead, "Toldo", 43_219)
    change(lead, "Espejo", 11_111)
    change(lead, "Opcional", 22_222, opcional=True)
    text = client.get(url(send(lead))).text
    assert all(shown in text for shown in ("Toldo", "Se añade", "222,22"))
    assert "432,19" not in text
    assert "111,11" not in text


def test_accepting_records_the_version_the_picks_the_total_the_name_and_the_time(client, lead):
    old = change(lead, "Toldo de lona", 10_000)
    better = change(lead, "Toldo motorizado", 30_000, opcional=True, replaces=(old,))
    change(lead, "Espejo", opcional=True)
    version = send(lead)
    total = version.total + 24_200
    assert euros(total) in client.post(url(version, "figures"), {"version": 1, "picks": [better]}).text
    assert "Presupuesto aceptado" in reply(client, version, picks=[better, old, "inventada"], total=total).text
    assert (version.picks, version.accepted_total, version.answered_by) == ([better], total, "Cliente Firmante")
    assert version.answered_at
    assert (fresh(lead).status, version.witness) == ("won", None)


def test_a_total_that_the_client_has_not_seen_is_shown_before_it_is_accepted(client, lead):
    option = change(lead, opcional=True)
    set_terms(lead, discount_percent=Decimal(10))
    version = send(lead)
    response = reply(client, version, picks=[option])
    assert "El total ha cambiado" in response.text
    assert (version.answer, fresh(lead).status) == ("", "sent")
    assert abs(response.context["offer"].budget.total - version.total - 10_890) <= 1


def test_refusing_needs_no_more_than_accepting_and_is_final(client, lead):
    version = send(lead)
    reply(client, version, answer="refused", comment="Se nos va de precio")
    assert "ya tiene respuesta" in reply(client, version).text
    assert (version.answer, version.comment, version.accepted_total) == ("refused", "Se nos va de precio", None)
    assert fresh(lead).status == "lost"


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"name": "."}, {"name": "a\0b"}, {"answer": "quizá"}, {"total": "x"}, {"version": "9"}]
)
def test_a_bad_answer_records_nothing(client, lead, bad):
    version = send(lead)
    assert reply(client, version, **bad).status_code == 200
    assert version.answer == ""


def test_an_old_link_leads_to_the_newest_version_and_cannot_accept_either(client, lead):
    first = send(lead)
    second = send(lead)
    assert client.get(url(first)).url == url(second)
    assert "versión nueva" in reply(client, first).text
    assert not lead.versions.exclude(answer="").exists()
    assert client.post(url(first, "figures"), {"version": 1}).status_code == 409


@pytest.mark.parametrize(("days", "outcome"), [(30, "accepted"), (31, "")])
def test_an_offer_holds_through_its_last_day_and_no_longer(client, lead, days, outcome):
    version = send(lead)
    days_pass(version, days)
    assert ("ha caducado" in reply(client, version).text) == (not outcome)
    assert version.answer == outcome


def test_a_later_version_starts_from_the_accepted_picks(client, lead):
    option = change(lead, opcional=True)
    first = answer(send(lead), picks=[option])
    response = client.get(url(send(lead)))
    assert response.context["offer"].budget.total == first.accepted_total
    assert "Sigue en vigor" in response.text


def test_the_client_gets_the_newest_pdf_and_those_that_they_accepted(client, lead):
    answer(send(lead))
    send(lead)
    newest = send(lead)
    assert [client.get(url(newest, "pdf", n)).status_code for n in (1, 2, 3, 4)] == [200, 404, 200, 404]


def test_only_a_person_outside_the_firm_marks_it_seen(client, lead, panel):
    version = send(lead)
    client.get(url(version))
    client.post(url(version, "seen"), headers={"User-Agent": "Mozilla/5.0 (compatible; Googlebot/2.1)"})
    panel.post(url(version, "seen"))
    assert (lead.versions.get().seen_at, fresh(lead).status) == (None, "sent")
    client.post(url(version, "seen"), headers={"User-Agent": "Mozilla/5.0 (Linux; Android 13; CUBOT P80)"})
    assert lead.versions.get().seen_at
    assert fresh(lead).status == "seen"


def test_an_answer_given_in_a_members_session_says_so(lead, panel, owner):
    version = send(lead)
    reply(panel, version)
    assert version.witness == owner


def test_a_renewed_link_ends_all_earlier_ones(client, lead):
    sent = [send(lead), send(lead)]
    renew_link(lead)
    assert [client.get(url(version)).status_code for version in (*sent, lead.versions.first())] == [404, 404, 200]


def test_the_admin_shows_the_records_and_never_the_token(lead, smtp):
    version = answer(send(lead))
    mail_client(version, "offer", "cliente@example.com")
    staff = signed_in(User.objects.create_superuser("operador"))
    for model, pk in {"sentversion": version.pk, "mail": lead.mails.first().pk}.items():
        assert staff.get(f"/admin/offers/{model}/").status_code == 200
        text = staff.get(f"/admin/offers/{model}/{pk}/change/").text
        assert version.number in text
        assert version.token not in text
    assert staff.get("/admin/offers/series/").status_code == 200


def test_the_difference_says_in_which_room_each_line_changes(client, lead):
    send(lead)
    remove_concepto(lead.quote.conceptos.get(key="cocina.fregadero"), Editor())
    assert 'instalación de fregadero <span class="small muted">Cocina</span>' in client.get(url(send(lead))).text
