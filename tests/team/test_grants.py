import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse
from pypdf import PdfReader

from plano.catalog.models import AjusteRule, CatalogItem, UnitPrice
from plano.catalog.services import save_price
from plano.firms.models import Firm, Member
from tests.cast import signed_in
from tests.panel.forms import as_shown
from tests.test_access import ours, routes, visit  # noqa: F401
from voice.leads.models import Lead
from voice.leads.orchestrator import try_pricing

# What differs between any two visits: tokens, signatures and the time.
PASSING = re.compile(rb'value="\w{64}"|\d\d:\d\d(:\d\d)?|:\w{6}:[\w-]{43}')


def allow(user, **grants):
    Member.objects.filter(user=user).update(**grants)


def set_costs(firm, percent):
    Firm.objects.filter(pk=firm.pk).update(usual_margin=100 - percent)
    for model in (CatalogItem, UnitPrice, AjusteRule):
        rows = list(model.objects.all())
        for row in rows:
            row.coste = row.precio * percent // 100
        save_price(rows[0], None)
        model.objects.bulk_update(rows, ["coste"])
    save_price(rows[0], None)
    for lead in Lead.objects.all():
        try_pricing(lead)
        for row in lead.quote.conceptos.all():
            row.edits |= {"coste": row.values["precioUnitario"] * percent // 100}
            row.save()


def content_of(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        content = b"".join(archive.read(name) for name in archive.namelist() if not name.startswith("docProps"))
    elif content.startswith(b"%PDF"):
        content = "".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages).encode()
    return PASSING.sub(b"", content)


@pytest.fixture
def giving_costs_away(ours, firm):  # noqa: F811
    """The addresses whose answer to a client depends on the firm's costs."""

    def compare(client):
        formats = {"panel:lead-document": ["xlsx", "bc3", "pdf"], "imports:export": ["xlsx", "csv"]}
        urls = {ours(route, format=each) for route in routes("member") for each in formats.get(route.name, ["xlsx"])}
        seen = []
        # Both leave materials under the reduced rate's limit: which rate applies is no secret.
        for percent in (21, 23):
            with transaction.atomic():
                set_costs(firm, percent)
                # The last page of one round must not leave its message for the first of the next.
                client.cookies.pop("messages", None)
                seen.append({url: content_of(visit(client, "get", url)) for url in sorted(urls)})
                transaction.set_rollback(True)
        return {url for url in urls if seen[0][url] != seen[1][url]}

    return compare


def test_no_page_or_download_tells_a_colleague_a_cost_until_the_owner_allows_it(giving_costs_away, colleague):
    assert giving_costs_away(signed_in(colleague)) == set()
    allow(colleague, costs_allowed=True)
    showing = {reverse("panel:firm"), reverse("panel:price-history"), reverse("imports:export", args=["csv"])}
    assert giving_costs_away(signed_in(colleague)) > showing


def test_a_colleagues_save_leaves_the_costs_as_they_were(colleague):
    CatalogItem.objects.update(coste=777)
    client, url = signed_in(colleague), reverse("panel:item", args=[CatalogItem.objects.first().pk])
    client.post(url, as_shown(client.get(url).context["form"]) | {"nombre": "Otro nombre", "coste": "1"})
    assert CatalogItem.objects.get(nombre="Otro nombre").coste == 777


def test_a_colleagues_import_neither_shows_nor_changes_a_cost(colleague):
    CatalogItem.objects.update(coste=77_701)
    client, item = signed_in(colleague), CatalogItem.objects.first()

    def send(**answers):
        text = f"Código;Nombre;Unidad;Precio;Coste\n{item.codigo};{item.nombre};{item.unidad};90;5\n"
        return client.post(
            reverse("imports:upload"), {"file": SimpleUploadedFile("lista.csv", text.encode())} | answers
        )

    preview = send()
    assert "90,00" in preview.text
    assert "777,01" not in preview.text
    send(digest=preview.context["digest"], confirm="1", fitting="supply")
    assert CatalogItem.objects.values_list("precio", "coste").get(pk=item.pk) == (9_000, 77_701)


@pytest.mark.parametrize(("allowed", "email"), [(False, "empresa@example.com"), (True, "mio@example.com")])
def test_a_colleague_redirects_the_notices_only_if_allowed(firm, colleague, allowed, email):
    allow(colleague, notices_allowed=allowed)
    client, url = signed_in(colleague), reverse("panel:firm")
    shown = {name: value for name, value in as_shown(client.get(url).context["form"]).items() if value}
    client.post(url, shown | {"email": "mio@example.com", "address": "Calle de Prueba, 1"})
    firm.refresh_from_db()
    assert (firm.email, firm.address) == (email, "Calle de Prueba, 1")


def test_the_owner_allows_and_takes_back(panel, colleague):
    url = reverse("team:allow", args=[colleague.member.pk])
    for answers, expected in [({"costs_allowed": "on"}, (True, False)), ({"notices_allowed": "on"}, (False, True))]:
        panel.post(url, answers)
        member = Member.objects.get(user=colleague)
        assert (member.sees_costs, member.directs_notices) == expected
