import pytest
from playwright.sync_api import expect

from interpretation import contract
from interpretation.contract.validation import input_faults
from interpretation.lexicon.store import load_starter_entries
from interpretation.portal.tryout.forms import AnswerForm
from interpretation.portal.tryout.highlights import highlights_of
from interpretation.portal.tryout.labels import LABELS, value_label
from interpretation.portal.tryout.questions import questions_of, seal
from interpretation.portal.tryout.turns import input_of, play, say
from tests.browser.steps import (
    go,
    leaving,
    sign_in,
)
from tests.contract.samples import SAMPLES

PAGE = "/probar/"
TURN = {"text": "casa", "criteria": {}, "saved": False, "visible": 5, "profile": "", "selections": []}


@pytest.mark.browser
def test_a_visitor_searches_refines_and_answers_a_question(new_page, owner):
    load_starter_entries()
    page = new_page()
    page.goto(PAGE)
    sign_in(page, owner)

    def answer(label, text):
        page.get_by_label(label).fill(text)
        with leaving(page):
            page.keyboard.press("Enter")

    def say(text):
        answer("¿Qué buscas?", text)
        expect(page.locator(".said")).to_have_text(text)

    def criterion(param):
        return page.locator(f"[data-param={param}] strong")

    say("depa en renta en la Narvarte, 2 recs, máx 18 mil, sin alberca")
    for name, value, words in [
        ("Tipo de inmueble", "Departamento", "depa"),
        ("Operación", "Renta", "renta"),
        ("Lugar", "Narvarte", "Narvarte"),
        ("Recámaras", "2", "2 recs"),
        ("Presupuesto máximo", "18,000", "18 mil"),
        ("Negación no representable", "sin alberca", "sin alberca"),
    ]:
        chip = page.locator(".chip", has_text=name)
        expect(chip.locator("strong")).to_have_text(value)
        chip.hover()
        expect(page.locator("mark.lit")).to_contain_text(words)
    expect(criterion("desiredAmenities")).to_have_count(0)

    say("mejor de 3 y con gimnasio")
    expect(criterion("bedrooms")).to_have_text("3")
    expect(criterion("desiredAmenities")).to_have_text("Gimnasio")
    expect(criterion("locationQuery")).to_have_text("Narvarte")

    say("casa o depa")
    go(page.get_by_role("group", name="casa o depa»").get_by_role("button", name="Casa"))
    expect(criterion("propertyType")).to_have_text("Casa")
    expect(page.locator(".chip", has_text="Tipo de inmueble")).to_contain_text("elegido con un control")

    say("más barato")
    answer("Falta: presupuesto máximo", "19000")
    expect(page.get_by_role("alert")).to_contain_text("menos de 18,000")
    answer("Falta: presupuesto máximo", "15000")
    expect(criterion("budgetMax")).to_have_text("15,000")

    say("también en la Álamos")
    answer("Falta: zonas", "Narvarte, Álamos")
    expect(criterion("searchZones")).to_have_text("Narvarte, Álamos")

    go(page.get_by_role("link", name="Empezar de nuevo"))
    say("vendo mi terreno y busco casa o depa en Toluca, hasta 2 millones")
    go(page.get_by_role("group", name="¿Qué quieres hacer?").get_by_role("button", name="Buscar"))
    expect(page.get_by_role("group", name="casa o depa»")).to_be_visible()
    answer("¿Qué buscas?", "depa")
    for param, value in (("propertyType", "Departamento"), ("locationQuery", "Toluca"), ("budgetMax", "2,000,000")):
        expect(criterion(param)).to_have_text(value)


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        ("casa o depa en León", "el segundo", {"propertyType": "apartment", "locationQuery": "León"}),
        ("casa o depa en León", "casa, y con alberca", {"locationQuery": "León", "desiredAmenities": ["pool"]}),
        ("casa de 200 m2", "de terreno", {"propertyType": "house", "landArea": 200}),
        ("depa en la Roma o la Condesa", "la condesa", {"propertyType": "apartment", "locationQuery": "Condesa"}),
        ("vendo mi depa y busco casa en León", "buscar", {"propertyType": "house", "locationQuery": "León"}),
        ("casa o depa en León", "búsqueda nueva: casa", {"propertyType": "house", "locationQuery": None}),
    ],
)
def test_a_question_is_answered_in_words(lexicon, question, reply, expected):
    asked = play(TURN | {"text": question})
    criteria = say(TURN | {"text": reply}, {"turn": asked.turn, "result": asked.result}).criteria
    assert {param: criteria.get(param) for param in expected} == expected


@pytest.mark.parametrize(
    ("question", "reply", "budget"),
    [("más barato", "15", 15_000), ("más barato", "20 mil", 18_000), ("súbele", "15", 18_000)],
)
def test_a_typed_budget_goes_the_way_that_was_asked(lexicon, question, reply, budget):
    turn = TURN | {"criteria": {"propertyType": "house", "budgetMax": 18_000}}
    asked = play(turn | {"text": question})
    played = say(turn | {"text": reply}, {"turn": asked.turn, "result": asked.result})
    assert (played.criteria["budgetMax"], bool(played.problem)) == (budget, budget == 18_000)


def test_the_page_is_behind_sign_in(client):
    assert client.get(PAGE).status_code == client.post(PAGE, {"text": "casa"}).status_code == 302


def test_a_text_stays_text(panel, lexicon):
    page = panel.post(PAGE, {"text": "casa <script>alert(1)</script>"})
    assert "<script>alert" not in page.text
    assert "&lt;" in page.text
    assert "no-store" in page["Cache-Control"]


def test_a_long_text_is_refused_whole_and_the_search_survives(panel):
    page = panel.post(PAGE, {"text": "a" * 2001, "criteria": seal({"locationQuery": "Tala"})}).text
    assert "tiene 2001 caracteres" in page
    assert "a" * 2001 in page
    assert "Tala" in page


def test_state_that_the_page_did_not_write_is_refused(panel):
    assert "caducó" in panel.post(PAGE, {"text": "casa", "criteria": "{}"}).text
    assert panel.post(PAGE, {"asked": "{}", "answer": "{}"}).status_code == 400


@pytest.mark.parametrize("typed", ["", "dos", "2.5", "-1", "nan"])
def test_an_unfit_answer_is_explained(panel, typed):
    answer = seal({"param": "bedrooms", "control": "number"})
    assert 'role="alert"' in panel.post(PAGE, {"asked": seal(TURN), "answer": answer, "typed": typed}).text


def test_a_failed_interpreter_is_a_notice(panel, lexicon, monkeypatch):
    monkeypatch.setattr("interpretation.realestate.interpreter.interpret_parse", lambda *_: 1 / 0)
    assert "El intérprete no dio" in panel.post(PAGE, {"text": "casa"}).text


@pytest.mark.parametrize("param", contract.PARAM_KEYS)
def test_any_missing_param_can_be_answered(param):
    (question,) = questions_of({"missing": [{"param": param, "control": contract.PARAM_SPECS[param].control}]})
    for answer in [option.answer for option in question.options] or [question.answer]:
        form = AnswerForm({"asked": seal(TURN), "answer": answer, "typed": "3"})
        assert form.is_valid()
        data = input_of(form.turn())
        assert input_faults(data) == []
        assert value_label(param, data["controlSelections"][0]["value"])


def test_every_state_of_the_contract_has_a_label():
    assert tuple(LABELS["statuses"]) == contract.INTERPRETATION_STATUSES
    assert tuple(LABELS["intents"]) == contract.INTENT_IDS
    assert tuple(LABELS["reasons"]) == contract.UNPARSED_REASONS
    assert tuple(LABELS["confirmations"]) == contract.CONFIRMATION_LEVELS
    assert tuple(LABELS["resolutions"]) == contract.LOCATION_RESOLUTIONS


def test_highlights_fall_on_the_cited_words_after_an_emoji():
    segments = highlights_of(SAMPLES["search"]).segments
    assert "".join(segment.text for segment in segments) == SAMPLES["search"]["input"]["text"]
    marked = [segment.text for segment in segments if segment.ties]
    assert marked == ["depa", "renta", "Coyoacán", "2 recámaras", "de 15 a 20 mil", "sin alberca"]
