"""Until «Recalcular», a quote keeps all that priced it."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from django.db.models import F
from django.urls import reverse

from plano.catalog.book import prices_changed
from plano.catalog.models import (
    AjusteRule,
    CatalogItem,
    Recipe,
    RecipePrice,
    RecipeStep,
    TaxRule,
    UnitPrice,
    ZoneFactor,
)
from tests.cast import submit
from tests.offers.sent import send
from tests.panel.forms import as_shown
from voice.changes.trials import Trials
from voice.leads.models import Lead
from voice.leads.orchestrator import erase_call, price_lead, record_call
from voice.leads.own_quotes import duplicate_lead, update_lead
from voice.preferences.changes import Change
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, confirm_changes
from voice.quotes.models import Quote
from voice.script.transcript import Turn

ME = Editor()
MARBLE = Change("set", "materialSelections.encimera", {"material": "marmol", "estancias": []})


def assign_an_item(firm):
    for work in UnitPrice.objects.filter(item=None, unidad="m2", calidad="media")[:12]:
        item = CatalogItem.objects.create(firm=firm, codigo=f"n{work.pk}", nombre="Nuevo", unidad="m2", precio=9_900)
        UnitPrice.objects.filter(pk=work.pk).update(item=item)


def add_a_rival_item(firm):
    fields = {"nombre": "Encimera de mármol propia", "categoria": "encimera", "calidad": "media", "unidad": "ml"}
    CatalogItem.objects.get_or_create(firm=firm, codigo="propia", defaults=fields | {"precio": 77_700})


def add_an_ajuste(firm):
    fields = {"label": "Nuevo", "tipo": "fijo", "precio": 50_000, "triggers": "encimera.marmol"}
    AjusteRule.objects.get_or_create(firm=firm, key="nuevo", defaults=fields)


BOOK_EDITS = {
    "works": lambda firm: UnitPrice.objects.update(precio=F("precio") + 700, label="Otro", material_share=7),
    "rubble": lambda firm: UnitPrice.objects.update(rubble=1),
    "items": lambda firm: CatalogItem.objects.update(precio=F("precio") * 2),
    "fitted": lambda firm: CatalogItem.objects.update(fitted=True),
    "categories": lambda firm: CatalogItem.objects.update(categoria=""),
    "withdrawn": lambda firm: Recipe.objects.filter(whole=False).update(active=False),
    "recipes": lambda firm: RecipePrice.objects.exclude(media=None).update(media=F("media") + 5_000),
    "steps": lambda firm: RecipeStep.objects.update(factor=F("factor") * 2),
    "ajustes": lambda firm: AjusteRule.objects.all().delete(),
    "zone": lambda firm: ZoneFactor.objects.update_or_create(firm=firm, provincia="28", defaults={"factor": "1.4"}),
    "tax": lambda firm: TaxRule.objects.update(rate=25),
    "assignment": assign_an_item,
    "rival": add_a_rival_item,
    "new ajuste": add_an_ajuste,
}


def edit_book(firm, *names):
    for name in names:
        BOOK_EDITS[name](firm)
    prices_changed(firm.pk)


def priced(lead):
    budget = budget_of(Quote.objects.get(lead=lead))
    return [replace(line, words=()) for line in budget.partidas], budget.total


def change(lead, *changes):
    confirm_changes(lead.quote, ME, "Cambia", changes)


def measure(lead, m2):
    change(lead, Change("set", "estancias", {"id": "cocina", "m2": m2}))


@pytest.fixture
def kitchen(firm, vocabulary):
    lead = submit(firm, "Con isla, y tirar el tabique del salón", provincia="28")
    change(lead, MARBLE)
    return lead


@pytest.mark.parametrize("seed", range(8))
def test_after_any_edits_of_the_book_a_save_that_changes_nothing_leaves_every_line(panel, kitchen, seed):
    before, random = priced(kitchen), Random(seed)
    edit_book(kitchen.firm, *random.sample(sorted(BOOK_EDITS), random.randint(1, 5)))
    for page, form in (("terms", "form"), ("client", "form"), ("rooms", "formset")):
        url = reverse(f"panel:lead-{page}", args=[kitchen.pk])
        shown = panel.get(url).context
        assert panel.post(url, as_shown(shown[form]) | {"revision": shown["quote"].revision}).status_code == 302
    change(kitchen, Change("set", "urgencia", "alta"))
    price_lead(kitchen)
    assert priced(kitchen) == before


@pytest.mark.parametrize("edit", BOOK_EDITS)
def test_a_job_that_is_changed_later_is_priced_as_it_would_have_been_then(kitchen, edit):
    measure(kitchen, 13)
    expected = priced(kitchen)
    measure(kitchen, 12)
    edit_book(kitchen.firm, edit)
    measure(kitchen, 13)
    assert priced(kitchen) == expected
    if edit != "withdrawn":
        price_lead(kitchen, todays_prices=True)
        assert priced(kitchen) != expected


def test_a_new_job_has_the_kept_price_of_a_work_in_use_and_todays_of_the_rest(firm, vocabulary):
    lead = submit(firm, "solo pintar", tipoReforma="salon", provincia="28")
    paint = next(line for line in priced(lead)[0] if line.work == "pintura")
    edit_book(firm, "works", "zone", "recipes")
    room = {"id": "dormitorio", "tipo": "dormitorio", "m2": 10}
    change(lead, Change("set", "actuaciones", {"key": "pintar", "estancias": ["dormitorio"], "nuevas": [room]}))
    change(lead, Change("set", "actuaciones", {"key": "isla_cocina"}))
    lines = priced(lead)[0]
    assert [line.precio_unitario for line in lines if line.work == "pintura"] == [paint.precio_unitario] * 2
    island = next(line for line in lines if line.actuacion == "isla_cocina")
    assert (island.rate.precio, island.zone_factor) == (325_000, paint.zone_factor)


def test_a_quote_from_before_books_were_kept_keeps_what_its_lines_record(kitchen):
    measure(kitchen, 13)
    expected = priced(kitchen)
    measure(kitchen, 12)
    Quote.objects.update(kept_prices={"provincia": "28"})
    edit_book(kitchen.firm, "items", "recipes", "zone", "tax", "assignment")
    measure(kitchen, 13)
    assert priced(kitchen) == expected


def test_a_preview_announces_what_is_applied(kitchen):
    edit_book(kitchen.firm, "works", "zone", "tax", "assignment")
    before, step = kitchen.quote.total, Trials(kitchen.quote).step(Change("set", "calidadGlobal", "premium"))
    change(kitchen, *step.changes)
    assert kitchen.quote.total == before + step.amount


def test_a_step_whose_price_has_moved_since_its_preview_is_another_step(kitchen):
    premium = Change("set", "calidadGlobal", "premium")
    shown = Trials(kitchen.quote).step(premium)
    edit_book(kitchen.firm, "works")
    assert Trials(kitchen.quote).step(premium).id != shown.id


def test_another_province_brings_its_own_zone_and_tax(kitchen):
    edit_book(kitchen.firm, "zone")
    update_lead(kitchen, ME, {"provincia": "35"})
    assert budget_of(kitchen.quote).impuesto.nombre == "IGIC"
    update_lead(kitchen, ME, {"provincia": "28"})
    assert {line.zone_factor for line in priced(kitchen)[0] if line.work} == {Decimal("1.4")}


def test_a_copy_has_the_prices_and_the_terms_of_its_original(kitchen, owner):
    terms = {
        "title": "Cocina abierta",
        "notes": "Sin licencia",
        "tax_conditions": kitchen.quote.tax_rule["condiciones"],
    }
    Quote.objects.update(**terms)
    edit_book(kitchen.firm, "works", "zone", "tax", "categories")
    twin = duplicate_lead(Lead.objects.get(), {"name": "Otro Cliente", "provincia": "28"}, owner)
    assert priced(twin) == priced(kitchen)
    assert {name: getattr(twin.quote, name) for name in terms} == terms


def call(lead):
    text = "con despensa y quitar un nido de avispas"
    record_call(lead, replace(lead.raw, taste_text=text), [Turn("cliente", text)])


def test_a_call_that_ends_after_sending_waits_for_a_recalculation(kitchen):
    send(kitchen)
    before, lead = priced(kitchen), Lead.objects.get()
    call(lead)
    update_lead(lead, ME, {"nif": "12345678Z"})
    assert priced(lead) == before
    price_lead(lead, todays_prices=True)
    assert "despensa" in {line.actuacion for line in priced(lead)[0]}


def test_a_call_withdrawn_after_sending_loses_its_words_and_moves_no_line(kitchen):
    call(kitchen)
    assert "avispas" in str(Quote.objects.values().get())
    send(kitchen)
    before = priced(kitchen)
    erase_call(Lead.objects.get())
    assert priced(kitchen) == before
    assert "avispas" not in str(Quote.objects.values().get())
    assert [line.words for line in budget_of(Quote.objects.get()).lines if line.actuacion == "despensa"] == [()]
    change(Lead.objects.get(), Change("set", "urgencia", "alta"))
    assert priced(kitchen) == before
