"""What a stored quote puts in its documents, and what it keeps out."""

from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image

from panel.documents import render
from tests.cast import signed_in, submit
from tests.documents.test_pdf import pages_of, squeezed, text_of
from tests.documents.test_xlsx import sheet_of
from tests.offers.sent import change, fresh, send, set_terms
from tests.panel.test_leads import fill
from voice.leads.models import Photo
from voice.leads.offers import offer_for
from voice.offers.outline import outline_of
from voice.quotes.editing import Editor, edit_concepto, remove_concepto

IBAN = "ES91 2100 0418 4502 0005 1332"
BATHROOM = "Reforma completa, estilo nórdico, con mampara. El lavabo se queda"


def everywhere(client, lead):
    """The text of the PDF, the page, the XLSX and the BC3."""
    version = send(lead)
    cells = " ".join(str(cell) for row in sheet_of(version.offer).values for cell in row)
    texts = client.get(version.url).text, cells, render(version.offer, "bc3").decode("cp1252")
    return text_of(version.offer), *map(squeezed, texts)


def test_it_opens_with_the_job_and_closes_with_exclusions_clauses_and_the_account(client, panel, firm, vocabulary):
    fill(panel, reverse("panel:firm"), iban=IBAN.lower(), clauses="Tenemos seguro.", excluded="La mudanza.")
    firm.refresh_from_db()
    lead = submit(firm, BATHROOM, tipoReforma="bano", m2Suelo=4.5)
    opening = "Reforma completa de baño de 4,5 m². Incluye: mampara. Calidad media. Estilo nórdico."
    assert offer_for(lead).excluded == ("Lavabo.", "La mudanza.")
    for text in everywhere(client, lead)[:3]:
        assert [
            words for words in (opening, IBAN, "Tenemos seguro.", "La mudanza.") if squeezed(words) not in text
        ] == []


def test_the_summary_keeps_other_rooms_work_out_of_a_whole_renovation(firm, vocabulary):
    lead = submit(firm, "Reforma completa del baño, con mampara. Pintar el salón.", tipoReforma="bano", m2Suelo=4.5)
    assert "de 4,5 m². Incluye: mampara. Además: pintura (salón)." in offer_for(lead).summary


def test_the_summary_drops_a_job_whose_lines_are_gone(firm, vocabulary):
    lead = submit(firm, BATHROOM, tipoReforma="bano", m2Suelo=4.5)
    remove_concepto(lead.quote.conceptos.get(key="mampara"), Editor())
    assert "mampara" not in offer_for(fresh(lead)).summary


def test_the_annex_gives_the_size_of_each_room_and_only_when_asked_for(client, lead):
    size = squeezed("Cocina: 12 m², 14,2* m de perímetro y 2,5 m de alto.")
    assert [size in text for text in everywhere(client, lead)[:2]] == [False, False]
    set_terms(lead, show_measurements=True)
    assert [size in text for text in everywhere(client, lead)[:2]] == [True, True]


def test_a_discount_is_not_one_more_job_and_a_typed_line_is(firm, vocabulary):
    lead = submit(firm, "Poner una mampara", tipoReforma="bano", extension="parcial")
    set_terms(lead, discount_percent=5)
    assert offer_for(fresh(lead)).summary == "Trabajo: mampara (baño)."
    change(lead)
    assert offer_for(fresh(lead)).summary == "Trabajos: mampara (baño) y los demás trabajos que se detallan."


def test_nothing_meant_for_the_firm_reaches_the_client(client, lead):
    edit_concepto(lead.quote.conceptos.get(key="cocina.fregadero"), Editor(), {"coste": 17_391})
    formulas = {line.medicion for line in offer_for(fresh(lead)).budget.lines if len(line.medicion) > 20}
    assert formulas
    for text in everywhere(client, lead):
        assert [
            words for words in ("no consta", "173,91", "173.91", "merma", *formulas) if squeezed(words) in text
        ] == []


def test_a_label_typed_on_the_quote_goes_out_as_it_is(lead):
    edit_concepto(lead.quote.conceptos.get(key="cocina.fregadero"), Editor(), {"label": "Fregadero instalado (usado)"})
    assert "Fregadero instalado (usado)" in [line.label for line in outline_of(offer_for(fresh(lead))).lines]


def test_only_the_owner_sets_the_account_and_only_a_valid_one(panel, firm, colleague):
    url = reverse("panel:firm")
    assert "Este IBAN no es válido" in fill(panel, url, iban=IBAN.replace("1332", "1333")).text
    fill(signed_in(colleague), url, iban=IBAN, clauses="Otra cláusula.")
    firm.refresh_from_db()
    assert (firm.iban, firm.clauses) == ("", "Otra cláusula.")


def test_only_the_site_photos_that_were_ticked_when_it_was_sent_reach_the_client(client, lead):
    picture = BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "JPEG")
    ticked, unticked, clients = (
        Photo.objects.create(lead=lead, image=ContentFile(picture.getvalue(), "a.jpg"), **flags)
        for flags in ({"by_firm": True, "in_offer": True}, {"by_firm": True}, {})
    )
    version = send(lead)
    Photo.objects.update(in_offer=True)
    urls = [reverse("offers:photo", args=[version.token, photo.pk]) for photo in (ticked, unticked, clients)]
    assert [client.get(url).status_code for url in urls] == [200, 404, 404]
    assert urls[0] in client.get(version.url).text
    assert sum(len(page.images) for page in pages_of(version.offer)) == 1
    ticked.image.delete()
    assert sum(len(page.images) for page in pages_of(version.offer)) == 0


@pytest.mark.parametrize(
    ("text", "tipo", "summary"),
    [
        ("Poner una mampara y cambiar el inodoro", "bano", "Trabajos en baño: mampara e inodoro."),
        ("Pintar todo el piso", "integral", "Trabajo: pintura (toda la vivienda)."),
        ("Pintar los dormitorios y el salón", "integral", "Trabajo: pintura (3 dormitorios y salón)."),
    ],
)
def test_the_opening_says_once_where_the_work_is(firm, vocabulary, text, tipo, summary):
    assert offer_for(submit(firm, text, tipoReforma=tipo, m2Suelo=None, extension="parcial")).summary == summary
