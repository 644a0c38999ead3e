from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone
from django_scopes import scope

from tests.cast import submit
from tests.offers.sent import answer, change, fresh, plain_pdf, send, sender_of, set_terms
from voice.leads.models import Lead
from voice.leads.offers import offer_for
from voice.offers.checks import gaps_of, unclaimed_tax_saving
from voice.offers.difference import difference
from voice.offers.history import baseline_of, compare
from voice.offers.sending import send_version
from voice.quotes.editing import Editor, edit_concepto, remove_concepto


def number(n):
    return f"{timezone.localdate().year}-{n:04}"


def test_a_sent_version_keeps_its_prices_and_its_pdf_when_the_quote_moves_on(lead):
    total = lead.quote.total
    send(lead)
    change(lead)
    version = lead.versions.get()
    assert (version.total, version.offer.budget.total, fresh(lead).quote.total) == (total, total, total + 12_100)
    assert version.pdf.read() == f"%PDF {number(1)} 1".encode()
    assert fresh(lead).status == "sent"


def test_each_firm_numbers_its_quotes_and_a_change_keeps_the_number(lead, firm, other_firm):
    sent = [send(lead), send(submit(firm)), send(lead)]
    with scope(firm=other_firm):
        sent.append(send(submit(other_firm)))
    assert [(v.number, v.version) for v in sent] == [(number(1), 1), (number(2), 1), (number(1), 2), (number(1), 1)]
    assert [bool(version.replaced_at) for version in lead.versions.all()] == [False, True]


def test_an_erased_quote_takes_its_files_but_never_frees_its_number(
    lead, firm, stored_pdfs, django_capture_on_commit_callbacks
):
    send(lead)
    assert len(stored_pdfs()) == 1
    with django_capture_on_commit_callbacks(execute=True):
        lead.delete()
    assert stored_pdfs() == []
    assert send(submit(firm)).number == number(2)


def test_an_edit_while_the_pdf_is_made_sends_nothing_and_spends_no_number(lead, stored_pdfs):
    def slow_pdf(offer):
        change(lead)
        return plain_pdf(offer)

    with pytest.raises(ValidationError, match="ha cambiado"):
        send_version(fresh(lead), sender_of(fresh(lead)), slow_pdf)
    assert (stored_pdfs(), fresh(lead).status) == ([], "new")
    assert send(lead).number == number(1)


def test_a_number_taken_while_the_pdf_is_made_gives_a_pdf_with_the_next(lead, firm, stored_pdfs):
    rivals = [submit(firm)]

    def slow_pdf(offer):
        if rivals:
            send(rivals.pop())
        return plain_pdf(offer)

    version = send_version(fresh(lead), sender_of(fresh(lead)), slow_pdf)
    assert version.pdf.read() == f"%PDF {number(2)} 1".encode()
    assert len(stored_pdfs()) == 2


@pytest.mark.django_db(transaction=True)
def test_the_pdf_is_made_outside_any_transaction(lead):
    version = send_version(lead, sender_of(lead), lambda offer: str(connection.in_atomic_block).encode())
    assert version.pdf.read() == b"False"


def test_a_quote_with_only_optional_lines_or_none_is_not_sent(lead):
    for concepto in lead.quote.conceptos.all():
        remove_concepto(concepto, Editor())
    with pytest.raises(ValidationError, match="ningún concepto"):
        send(lead)
    change(lead, opcional=True)
    with pytest.raises(ValidationError, match="ningún concepto"):
        send(lead)


def test_a_quote_with_no_tax_rate_is_not_sent(firm, vocabulary):
    with pytest.raises(ValidationError, match="Falta el tipo de IPSI"):
        send(submit(firm, provincia="51"))


def test_gaps_name_what_the_document_lacks_and_go_once_filled(lead):
    change(lead, "Toldo", 0)
    offer = offer_for(fresh(lead))
    gaps = gaps_of(offer, "", ["una pérgola"])
    assert gaps["firm"] == ["tu NIF", "tu domicilio", "tu teléfono"]
    assert gaps["budget"] == ["«una pérgola»", "«Toldo»"]
    filled = replace(offer, client=replace(offer.client, nif="12345678Z"))
    assert "client" in gaps
    assert "client" not in gaps_of(filled, "Calle de Ejemplo, 1", [])


def test_a_reduced_rate_that_only_lacks_confirming_is_pointed_out(lead):
    change(lead, "Mano de obra", 9_000_000)
    budget = offer_for(fresh(lead)).budget
    assert abs(unclaimed_tax_saving(budget) - budget.subtotal * 0.11) <= 1
    set_terms(lead, tax_conditions=list(budget.tax_rule.conditions))
    assert unclaimed_tax_saving(offer_for(fresh(lead)).budget) == 0


def test_the_difference_lists_each_change_and_adds_up(lead):
    gone, grown = change(lead, "Toldo"), change(lead, "Estantes")
    before = offer_for(fresh(lead))
    assert not difference(before, before)
    remove_concepto(lead.quote.conceptos.get(key=gone), Editor())
    edit_concepto(lead.quote.conceptos.get(key=grown), Editor(), {"cantidad": 3})
    change(lead, "Espejo", 5_000)
    set_terms(lead, guarantee="Cinco años")
    found = difference(before, offer_for(fresh(lead)))
    assert [(c.verb, c.line.label, c.amount, c.details) for c in found.lines] == [
        ("Se quita", "Toldo", -10_000, []),
        ("Cambia", "Estantes", 20_000, ["de 1 ud a 3 ud"]),
        ("Se añade", "Espejo", 5_000, []),
    ]
    assert (found.terms, found.tax, found.amount) == (["la garantía"], 3_150, 18_150)


def test_a_change_is_measured_from_what_was_accepted_with_its_picks(lead):
    option = change(lead, "Toldo", opcional=True)
    accepted = answer(send(lead), picks=[option])
    set_terms(lead, discount_percent=Decimal(5))
    answer(send(lead), "refused")
    assert fresh(lead).status == Lead.Status.WON
    set_terms(lead, discount_percent=Decimal(0))
    change(lead, "Espejo", 5_000)
    third = send(lead)
    comparison = compare(baseline_of(third), third.offer)
    assert comparison.baseline == accepted
    assert (comparison.difference.total_before, comparison.difference.amount) == (accepted.accepted_total, 6_050)
    assert fresh(lead).status == Lead.Status.WON
