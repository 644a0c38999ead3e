from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from panel.sending.charts import HEIGHT, charts_of
from panel.sending.follow_ups import follow_ups
from panel.sending.months import Month, last_months
from tests.cast import submit
from tests.offers.sent import answer, change, days_pass, send
from voice.changes.requests import ask
from voice.leads.models import Lead
from voice.offers.answers import mark_seen
from voice.offers.models import Mail

PAGE = "/panel/seguimiento/"


def reasons():
    return [follow_up.reason for follow_up in follow_ups(20)]


def test_a_quote_comes_up_for_a_call_as_its_days_go_by(lead):
    version = send(lead)
    days_pass(version, 2)
    assert reasons() == []
    days_pass(version, 2)
    assert reasons() == ["Sin abrir desde hace 4 días"]
    mark_seen(version)
    assert reasons() == []
    days_pass(version, 5)
    assert reasons() == ["Lo abrió hace 5 días y no responde"]
    days_pass(version, 20)
    assert reasons() == ["Caduca mañana"]
    days_pass(version, 2)
    assert reasons() == ["Ha caducado sin respuesta"]
    Lead.objects.update(status=Lead.Status.LOST)
    assert reasons() == []


def test_a_call_made_is_not_asked_for_again_for_a_week(panel, lead):
    version = send(lead)
    days_pass(version, 4)
    panel.post(reverse("sending:followed-up", args=[lead.pk]))
    assert reasons() == []
    days_pass(version, 8)
    assert len(reasons()) == 1


def test_a_mail_that_failed_comes_up_at_once(lead):
    lead.mails.create(version=send(lead), kind="offer", to=lead.email, status=Mail.Status.FAILED)
    assert reasons() == ["El correo no salió"]


def test_a_client_who_waits_for_their_changes_is_attended_and_not_chased(panel, lead):
    version = send(lead)
    days_pass(version, 4)
    ask(lead, "sin isla", version)
    assert reasons() == []
    assert all(words in panel.get(PAGE).text for words in ("1 por atender", "«sin isla»"))


def test_every_page_signals_a_new_lead_and_an_answer_until_they_are_attended(panel, lead):
    def is_signalled():
        return "1 por atender" in panel.get("/panel/precios/").text

    assert is_signalled()
    version = send(lead)
    assert not is_signalled()
    answer(version)
    assert is_signalled()
    panel.get(reverse("sending:send", args=[lead.pk]))
    assert not is_signalled()


def test_months_count_the_firms_leads_their_amounts_and_what_was_won(firm, other_firm, vocabulary):
    won, lost, open_, _new, old, ancient = (submit(firm) for _ in range(6))
    submit(other_firm)
    total, option = won.quote.total, change(won, opcional=True)
    send(won)
    answer(send(won), picks=[option])
    answer(send(lost), "refused")
    send(open_)
    month_start = timezone.localtime().replace(day=1, hour=0, minute=0)
    Lead.objects.filter(pk=open_.pk).update(created_at=month_start)
    Lead.objects.filter(pk=old.pk).update(created_at=month_start - timedelta(minutes=2), status=Lead.Status.WON)
    Lead.objects.filter(pk=ancient.pk).update(created_at=month_start - timedelta(days=370))
    *earlier, previous, this = last_months()
    assert this == Month(month_start.date(), 4, 1, 1, 3 * total + 12_100, total + 12_100)
    assert (this.win_rate, previous.win_rate, previous.won_amount) == (50, 100, total)
    assert [(month.leads, month.win_rate) for month in earlier] == [(0, None)] * 10
    leads, _, rate = charts_of([previous, this])
    assert [bar.height for bar in (*leads.bars, *rate.bars)] == [HEIGHT / 4, HEIGHT, HEIGHT, HEIGHT / 2]


def test_the_pages_queries_do_not_grow_with_its_rows(panel, firm, vocabulary):
    def queries_with_more_rows():
        submit(firm)
        answer(send(submit(firm)))
        days_pass(send(submit(firm)), 5)
        with CaptureQueriesContext(connection) as queries:
            assert "Sin abrir desde hace" in panel.get(PAGE).text
        return len(queries)

    assert queries_with_more_rows() == queries_with_more_rows()


def test_a_firm_with_nothing_sees_nothing_of_anothers(panel, other_firm, vocabulary):
    submit(other_firm)
    text = panel.get(PAGE).text
    assert "Nadie espera tu respuesta" in text
    assert "por atender</a>" not in text
