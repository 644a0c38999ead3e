"""A client's request is answered with their own words and those that they were sent."""

from tests.changes.test_pages import ask
from tests.offers.sent import change, send
from voice.quotes.editing import Editor, remove_concepto


def test_a_line_added_since_is_not_named(client, lead):
    version = send(lead)
    change(lead, "Toldo con comisión del arquitecto")
    page = ask(client, version, "quita el toldo")
    assert ("Petición enviada" in page.text, "comisión" in page.text, "entendido" in page.text) == (True, False, False)


def test_a_line_removed_before_sending_is_not_named(client, lead):
    sink = lead.quote.conceptos.get(key="cocina.fregadero")
    remove_concepto(sink, Editor())
    page = ask(client, send(lead), "añade el fregadero")
    assert "Petición enviada" in page.text
    assert str(sink) not in page.text


def test_something_new_is_echoed_in_their_words_and_not_by_the_firms_item(client, lead):
    text = "con suelo laminado"
    understood = ask(client, send(lead), text).context["echo"].understood
    assert "laminado" in " ".join(understood)
    assert [words for words in understood if words.strip("«»") not in text] == []
