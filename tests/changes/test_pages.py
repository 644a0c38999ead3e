from django.urls import reverse

from tests.cast import submit
from tests.offers.sent import send
from voice.changes.models import ChangeRequest
from voice.changes.qualities import frozen_qualities
from voice.changes.requests import MAX_PENDING
from voice.quotes.models import Quote


def ask(client, version, text):
    return client.post(reverse("changes:request", args=[version.token]), {"text": text}, follow=True)


def decide(panel, lead, **data):
    ((asked, proposal),) = panel.get(reverse("panel-changes:changes", args=[lead.pk])).context["pending"]
    data = {"revision": lead.quote.revision, "paso": [step.id for step in proposal.steps]} | data
    return panel.post(reverse("panel-changes:decide", args=[lead.pk, asked.pk]), data, follow=True)


def test_a_clients_request_changes_nothing_until_the_firm_confirms(client, panel, lead):
    page = ask(client, send(lead), "sin isla")
    assert "Quitar: Isla de cocina" in page.text
    assert "€" not in page.text
    assert (Quote.objects.get().total, ChangeRequest.objects.pending().count()) == (lead.quote.total, 1)
    decide(panel, lead)
    assert (Quote.objects.get().total, ChangeRequest.objects.pending().count()) == (lead.quote.total - 387_200, 0)


def test_a_stale_confirmation_leaves_the_request_pending(client, panel, lead):
    ask(client, send(lead), "sin isla")
    assert "han cambiado desde que abriste" in decide(panel, lead, revision=0).text
    assert (Quote.objects.get().total, ChangeRequest.objects.pending().count()) == (lead.quote.total, 1)


def test_a_declined_request_changes_nothing(client, panel, lead):
    ask(client, send(lead), "sin isla")
    decide(panel, lead, descartar="1")
    assert (Quote.objects.get().total, ChangeRequest.objects.get().status) == (lead.quote.total, "declined")


def test_requests_count_once_and_have_a_limit(client, lead):
    version = send(lead)
    for number in [0, *range(MAX_PENDING)]:
        ask(client, version, f"petición {number}")
    assert "peticiones pendientes" in ask(client, version, "otra más").text
    assert ChangeRequest.objects.count() == MAX_PENDING


def test_the_client_compares_qualities_only_if_they_were_sent(client, panel, lead):
    assert client.get(reverse("changes:qualities", args=[send(lead).token])).status_code == 404
    version = send(lead, qualities=frozen_qualities(lead.quote))
    assert "Prefiero la calidad básica" in client.get(reverse("changes:qualities", args=[version.token])).text
    ask(client, version, "Prefiero la calidad básica")
    decide(panel, lead)
    assert Quote.objects.get().total == version.qualities[0]["total"]


def test_the_firm_applies_the_suggested_swaps(panel, firm, vocabulary):
    lead = submit(firm, presupuestoTarget=20_000_00)
    url = reverse("panel-changes:qualities", args=[lead.pk])
    swaps = panel.get(url).context["swaps"]
    panel.post(url, {"revision": lead.quote.revision, "ahorro": "1", "paso": [step.id for step in swaps.suggested]})
    assert Quote.objects.get().total == swaps.total <= 20_000_00


def test_only_the_firm_can_word_a_discount(client, panel, lead):
    text = "un 5% de descuento"
    assert "Esto lo leerá una persona" in ask(client, send(lead), text).text
    decide(panel, lead)
    assert Quote.objects.get().discount_percent == 0
    panel.post(reverse("panel-changes:changes", args=[lead.pk]), {"text": text})
    decide(panel, lead)
    assert Quote.objects.get().discount_percent == 5


def test_the_firms_own_trials_never_keep_a_client_from_asking(client, panel, lead):
    for number in range(MAX_PENDING):
        panel.post(reverse("panel-changes:changes", args=[lead.pk]), {"text": f"prueba {number}"})
    ask(client, send(lead), "prueba 0")
    assert [each.text for each in ChangeRequest.objects.pending()] == ["prueba 0"]


def test_the_firms_earlier_trials_go_below_the_box(panel, lead):
    url = f"/panel/solicitudes/{lead.pk}/cambios/"
    for text in ("pon un termo", "quita la isla"):
        page = panel.post(url, {"text": text}, follow=True).text
    assert page.index("quita la isla") < page.index("Ver qué cambiaría") < page.index("pon un termo")
