from decimal import Decimal
from io import BytesIO

import pytest
from hypothesis import given, settings
from PIL import Image
from pypdf import PdfReader

from panel.documents import render
from plano.budget.money import euros
from plano.budget.tax import TaxRule
from tests.documents.offers import HOSTILE, any_offer, line, many_lines, offer_of
from voice.quotes.offer import Party


def pages_of(offer, logo=None):
    return PdfReader(BytesIO(render(offer, "pdf", logo))).pages


def squeezed(text):
    """Kerning and line breaks put white space in extracted text where the page shows none."""
    return "".join(text.split())


def text_of(offer):
    return squeezed("".join(page.extract_text() for page in pages_of(offer)))


def test_it_carries_all_that_a_presupuesto_must():
    text = text_of(offer_of(discount=5))
    expected = [
        *("Reformas de Muestra", "NIF B00000000", "Calle de Muestra 1", "910 000 000", "N.º 2026-0007"),
        *("Cliente de Muestra", "Avenida del Ejemplo 2", "2 de marzo de 2026", "hasta el 1 de abril de 2026"),
        *("12,5 m²", "58,33 €", "729,13 €", "Materiales 328,11 € · mano de obra 401,02 €"),
        *("Material aportado por el cliente", "Descuento del 5 % -151,09 €", "Base imponible 2.870,72 €"),
        *("IVA (21 %) 602,85 €", "Total 3.473,57 €", "Al aceptar 40 % 1.389,43 €", "Dos años", "14 días"),
        *("4 de mayo de 2026", "29 de mayo de 2026", "aceptación por escrito", "ACEPTO", "RECHAZO"),
        "PRESUPUESTO RECIBIDO ANTES DE LA REALIZACIÓN DE LOS TRABAJOS",
    ]
    assert [words for words in expected if squeezed(words) not in text] == []
    assert text.index("Toallero") > text.index("Baseimponible")


def test_hidden_line_prices_leave_chapters_and_options_priced():
    text = text_of(offer_of(show_line_prices=False))
    assert [price for price in ("58,33", "729,13", "328,11") if price in text] == []
    assert "1.427,98" in text
    assert "379,80" in text


def test_withdrawal_is_only_for_contracts_made_off_the_premises():
    assert "desistir" not in text_of(offer_of(off_premises=False))


def test_a_total_with_no_tax_rate_does_not_claim_to_include_it():
    text = text_of(offer_of(tax_rule=TaxRule("IPSI", None)))
    assert "Totalsinimpuestos" in text
    assert "incluidos3" not in text


def test_peoples_text_stays_text():
    offer = offer_of([line(HOSTILE, 1, "ud", 100)], title=HOSTILE, notes=HOSTILE, client=Party(HOSTILE))
    assert text_of(offer).count(squeezed(HOSTILE)) == 4


def test_emoji_are_dropped_and_long_words_kept():
    assert "Isla" + "w" * 300 in text_of(offer_of([line("Isla 🏝️ " + "w" * 300, 1, "ud", 100)]))


def test_three_hundred_lines_are_all_there():
    offer = offer_of(many_lines(300))
    text = text_of(offer)
    assert all(squeezed(partida.label) in text for partida in offer.budget.partidas)
    assert squeezed(f"Total {euros(offer.budget.total)}") in text


@pytest.mark.parametrize("size", [(600, 20), (20, 600)])
def test_the_logo_is_on_the_first_page(size):
    logo = BytesIO()
    Image.new("RGB", size, "red").save(logo, "PNG")
    assert len(pages_of(offer_of(), logo.getvalue())[0].images) == 1


def test_an_empty_draft_renders():
    assert "Borrador" in text_of(offer_of((), number="", schedule=(("Todo", Decimal(100)),)))


@settings(max_examples=12)
@given(any_offer)
def test_any_offer_shows_its_total(offer):
    assert squeezed(euros(offer.budget.total)) in text_of(offer)


def test_the_pdf_says_how_to_withdraw_and_carries_the_model_form_and_the_request_to_start_early():
    text = text_of(offer_of())
    for words in ("Desistir del contrato aquí", "Le devolveremos todo", "Pido que los trabajos puedan empezar"):
        assert squeezed(words) in text
    assert squeezed("Modelo de formulario de desistimiento") in text
    assert squeezed("A la atención de Reformas de Muestra, Calle de Muestra 1") in text
