import pytest

from interpretation.lexicon.entries import Entry
from tests.cast import signed_in, submit
from tests.workbench.steps import ISLAND, PANEL, ZUMBELA, confirm, differences, own
from voice.leads.orchestrator import price_lead
from voice.quotes.editing import Editor, edit_concepto

pytestmark = pytest.mark.usefixtures("vocabulary")


def post(client, lead, action, **typed):
    return client.post(f"{PANEL}solicitudes/{lead.pk}/{action}/", typed, follow=True)


def elements(lead):
    lead.quote.refresh_from_db()
    return [element["key"] for element in lead.quote.preferences_data["elementos"]]


def test_teaching_reprices_the_lead_and_keeps_a_manual_edit(panel, firm):
    lead = submit(firm, "Quiero una zumbela", extension="completa")
    concepto = lead.quote.conceptos.first()
    edit_concepto(concepto, Editor(), {"label": "A mi manera"})
    before = lead.quote.total
    page = post(panel, lead, "ensenar", phrases="zumbela", meaning=ISLAND)
    assert (elements(lead), own(firm).entries()) == (["isla_cocina"], [ZUMBELA])
    assert lead.quote.total > before
    assert "A mi manera" in page.text


def test_teaching_a_phrase_that_has_a_meaning_asks_first(panel, firm):
    lead = submit(firm, "Quiero una vinoteca")
    review = post(panel, lead, "ensenar", phrases="vinoteca", meaning=ISLAND)
    assert elements(lead) == ["vinoteca"]
    confirm(panel, review)
    assert elements(lead) == ["isla_cocina"]


def test_teaching_a_phrase_that_changes_nothing_in_the_lead_says_so(panel, lead):
    assert "se lee igual que antes" in post(panel, lead, "ensenar", phrases="zumbela", meaning=ISLAND).text


def test_a_rejection_holds_for_that_lead_alone(panel, firm, lead):
    before = lead.quote.total
    post(panel, lead, "rechazar", detection="actuaciones:isla_cocina")
    price_lead(lead)
    assert (elements(lead), own(firm).entries()) == ([], [])
    assert lead.quote.total < before
    assert elements(submit(firm)) == ["isla_cocina"]


def test_a_rejection_can_be_taken_back(panel, lead):
    before, button = lead.quote.total, 'name="restore" value="actuaciones:isla_cocina"'
    post(panel, lead, "rechazar", detection="estiloRender:nordico")
    assert button in post(panel, lead, "rechazar", detection="actuaciones:isla_cocina").text
    assert button not in post(panel, lead, "rechazar", restore="actuaciones:isla_cocina").text
    assert (elements(lead), lead.quote.total, lead.quote.preferences.estilo_render) == (["isla_cocina"], before, ())


def test_every_detection_on_the_page_can_be_rejected(panel, firm):
    lead = submit(firm, "Unos 12,5 m2, tope 15.000 €. Con isla, encimera de mármol y una zumbela.", m2Suelo=None)
    url = f"/panel/solicitudes/{lead.pk}/"
    while found := panel.get(url).context["detections"]:
        first = next(iter(found.values()))[0]
        value = f"{first.campo}:{first.valor}"
        assert f'<option value="{value}">' in panel.get(url).text
        assert f'<option value="{value}">' not in post(panel, lead, "rechazar", detection=value).text


@pytest.mark.parametrize(
    ("typed", "ignored", "left"), [("", "isla", []), ("isla grande", "isla grande", ["isla_cocina"])]
)
def test_a_rejection_for_the_future_is_reviewed_and_then_ignores_the_words(panel, firm, typed, ignored, left):
    lead, other = submit(firm, "Quiero una isla grande"), submit(firm, "Con isla")
    review = post(panel, lead, "rechazar", detection="actuaciones:isla_cocina", always="on", phrase=typed)
    assert (other in differences(review)) == (not left)
    confirm(panel, review)
    assert own(firm).entries() == [Entry("ignorar", "ignorar", ignored)]
    assert (elements(submit(firm, "Quiero una isla grande")), elements(submit(firm, "Con isla"))) == ([], left)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"detection": "actuaciones:bide"}, "ya no está en la solicitud"),
        ({"detection": "actuaciones:isla_cocina", "always": "on", "phrase": "isla.*"}, "lleva comodines"),
    ],
)
def test_a_bad_rejection_changes_nothing(panel, lead, typed, cause):
    assert cause in post(panel, lead, "rechazar", **typed).text
    assert elements(lead) == ["isla_cocina"]


@pytest.mark.parametrize("action", ["ensenar", "rechazar"])
def test_another_firms_lead_is_not_found(lead, outsider, action):
    assert post(signed_in(outsider), lead, action).status_code == 404
