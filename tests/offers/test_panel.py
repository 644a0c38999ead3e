from io import BytesIO
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse
from pypdf import PdfReader

from plano.catalog.imports.reader import read
from plano.catalog.imports.reading import Options
from tests.cast import signed_in
from tests.offers.sent import answer, change, fresh, send
from voice.leads.models import Lead
from voice.offers.models import Mail


def press_send(panel, lead, **fields):
    data = {"revision": fresh(lead).quote.revision, "last_version": 0} | fields
    return panel.post(reverse("sending:send", args=[lead.pk]), data, follow=True)


def test_with_no_mail_the_panel_says_so_and_offers_the_link(panel, lead):
    Lead.objects.filter(pk=lead.pk).update(name="Ana & Luis #2")
    response = press_send(panel, lead, to="cliente@example.com")
    version = lead.versions.get()
    assert "no envía correos" in response.text
    assert version.url in response.text
    link = urlsplit(response.context["whatsapp"])
    [text] = parse_qs(link.query)["text"]
    assert link.path == "/34600000000"
    assert text.startswith("Hola, Ana & Luis #2.")
    assert text.endswith(version.url)
    assert version.number in PdfReader(BytesIO(version.pdf.read())).pages[0].extract_text()


def test_the_panel_shows_how_the_mail_fared_and_can_send_it_again(panel, lead, smtp):
    assert "En cola" in press_send(panel, lead, to="mal@example.com").text
    lead.mails.update(status=Mail.Status.FAILED, failure="No acepta esa dirección.")
    assert "No acepta esa dirección." in panel.get(reverse("sending:mails", args=[lead.pk])).text
    panel.post(reverse("sending:mail", args=[lead.pk]), {"again-to": "bien@example.com"})
    assert [(mail.to, mail.status) for mail in lead.mails.all()] == [
        ("bien@example.com", "queued"),
        ("mal@example.com", "failed"),
    ]


def test_the_qualities_are_frozen_only_if_the_firm_includes_them(panel, lead):
    press_send(panel, lead, qualities="on")
    press_send(panel, lead, last_version=1)
    without, included = lead.versions.all()
    assert without.qualities is None
    assert [each["total"] for each in included.qualities if each["current"]] == [included.total]


def test_only_the_revision_on_screen_is_sent(panel, lead):
    seen = fresh(lead).quote.revision
    change(lead)
    assert "ha cambiado desde que abriste" in press_send(panel, lead, revision=seen).text
    assert not lead.versions.exists()


def test_pressing_twice_sends_once(panel, lead, smtp):
    for _ in range(2):
        press_send(panel, lead, to="cliente@example.com")
    assert (lead.versions.count(), lead.mails.count()) == (1, 1)


def test_a_mistyped_address_sends_nothing(panel, lead, smtp):
    assert "to" in press_send(panel, lead, to="cliente@").context["form"].errors
    assert not lead.versions.exists()


def test_the_page_warns_of_gaps_and_shows_what_a_new_version_would_change(panel, lead):
    page = reverse("sending:send", args=[lead.pk])
    assert "tu NIF" in panel.get(page).text
    send(lead)
    assert not panel.get(page).context["is_outdated"]
    change(lead, "Toldo")
    assert all(words in panel.get(page).text for words in ("Versión 2, sin enviar", "Toldo", "+121,00"))


def test_the_export_of_an_accepted_version_counts_its_picks_and_no_later_edit(panel, lead):
    option = change(lead, opcional=True)
    version = answer(send(lead), picks=[option])
    change(lead, "Después")
    bc3 = panel.get(reverse("sending:document", args=[lead.pk, 1, "bc3"])).content
    assert read(bc3, Options()).total == version.offer.budget.subtotal + 10_000


@pytest.mark.parametrize(
    ("method", "name", "args"),
    [
        *[("get", "send", []), ("get", "mails", []), ("get", "document", [1, "pdf"]), ("get", "document", [1, "xlsx"])],
        *[("post", name, []) for name in ("send", "mail", "renew", "followed-up")],
    ],
)
def test_a_leads_sending_is_for_its_firm_alone(client, lead, colleague, outsider, method, name, args):
    send(lead)
    address = reverse(f"sending:{name}", args=[lead.pk, *args])
    assert getattr(client, method)(address).url.startswith(reverse("panel:login"))
    assert getattr(signed_in(outsider), method)(address).status_code == 404
    assert getattr(signed_in(colleague), method)(address, follow=True).status_code == 200
