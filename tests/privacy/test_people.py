import io
import json
import stat
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure
from panel.privacy.people import contact_key, find_by_contact
from tests.cast import submit
from tests.offers.sent import answer, send
from tests.privacy.customer import EMAIL, FIELDS, MARK, NIF, PHONE, accepts, writes_in
from voice.leads.models import Lead


def find(typed):
    return find_by_contact(contact_key(typed))


def command(*arguments):
    out = io.StringIO()
    call_command("personal_data", "--firm=prueba", *map(str, arguments), stdout=out)
    return out.getvalue()


def test_any_spelling_finds_the_person_and_nobody_else(firm, vocabulary):
    lead = writes_in(firm, email="Ana.Prueba+obra@GMail.com")
    writes_in(firm, phone="611223345", email="ana.prueba@example.com")
    phones = "611 22 33 44", "+34 611-223-344", "0034611223344", "(611) 22.33.44", "tel:+34611223344"
    emails = " anaprueba@gmail.com ", "Ana <ANA.PRUEBA@googlemail.com>", "mailto:ana.prueba@gmail.com"
    assert [typed for typed in (*phones, *emails) if find(typed).leads != [lead]] == []
    assert find("anaprueba@example.com").leads == []


def test_a_lead_that_shares_their_other_contact_is_only_offered(firm, panel, vocabulary):
    lead, relative = writes_in(firm), writes_in(firm, phone="622000000")
    page = panel.post(reverse("privacy:search"), {"contact": PHONE}).text
    assert f'name="solicitud" value="{lead.pk}" checked>' in page
    assert f'name="solicitud" value="{relative.pk}">' in page


def test_an_address_that_was_only_mailed_or_has_been_corrected_still_finds_them(customer):
    Lead.objects.update(phone="+34622000000", email="")
    assert [find(typed).leads for typed in (PHONE, EMAIL, f"{MARK}destino@example.com")] == [[customer]] * 3


def test_foreign_and_odd_numbers_are_found_as_a_quote_printed_them(firm, vocabulary):
    sent = {phone: send(writes_in(firm, phone=phone)).lead for phone in ("+44 7700 900123", "100000000")}
    Lead.objects.update(phone="")
    assert {phone: find(phone).leads for phone in sent} == {phone: [lead] for phone, lead in sent.items()}


@pytest.mark.parametrize("typed", ["Ana", "611", "ana@", "@"])
def test_a_search_for_anything_else_is_explained_and_kept(panel, typed):
    page = panel.post(reverse("privacy:search"), {"contact": typed}).text
    assert "Escribe un teléfono o un correo completo." in page
    assert f'value="{typed}"' in page


def test_the_export_holds_all_that_is_theirs_and_nothing_of_the_firms(customer, panel, firm):
    accepts(customer.versions.first())
    neighbour = submit(firm)
    archive = ZipFile(io.BytesIO(panel.post(reverse("privacy:export"), {"solicitud": customer.pk}).getvalue()))
    text = archive.read("datos.json").decode()
    assert [mark for mark in (PHONE, NIF, "mármol", *(MARK + field for field in FIELDS)) if mark not in text] == []
    secrets = "coste", "margen", "77731", "777,31", customer.token, customer.versions.first().token, neighbour.name
    assert [secret for secret in secrets if secret in text] == []
    (exported,) = json.loads(text)["solicitudes"]
    files = [*exported["fotos"], *(version["pdf"] for version in exported["presupuestosEnviados"])]
    stored = [customer.photos.get().image, *(version.pdf for version in customer.versions.all())]
    assert [archive.read(name) for name in files] == [file.read() for file in stored]


def test_a_kept_contract_is_found_and_exported_after_the_erasure(lead, firm, tmp_path):
    version = answer(send(lead))
    erase_leads(firm, [lead.pk], Erasure.Reason.REQUEST)
    assert "se conserva hasta el 31/12/" in command("600 000 000", "--export", tmp_path / "datos.zip")
    assert ZipFile(tmp_path / "datos.zip").namelist() == [f"conservados/{version.filename}.pdf", "datos.json"]
    assert stat.S_IMODE((tmp_path / "datos.zip").stat().st_mode) == 0o600


def test_the_command_erases_only_the_leads_that_are_confirmed(firm, vocabulary, tmp_path):
    lead, relative, stranger = writes_in(firm), writes_in(firm, name="Otra Persona"), submit(firm)
    assert [line.split()[0] for line in command(PHONE).splitlines()] == [str(relative.pk), str(lead.pk)]
    refusals = {
        "confirma con --leads": [PHONE, "--erase"],
        "no está entre las de esa persona": [PHONE, "--erase", "--leads", lead.pk, stranger.pk],
        "No se ha podido exportar": [PHONE, "--erase", "--export", tmp_path, "--leads", lead.pk],
        "no tiene nada": ["699999999"],
        "Escribe un teléfono": ["Ana"],
    }
    for message, arguments in refusals.items():
        with pytest.raises(CommandError, match=message):
            command(*arguments)
    assert Lead.objects.count() == 3
    command(PHONE, "--erase", "--leads", lead.pk)
    assert list(Lead.objects.all()) == [stranger, relative]
