"""A firm's recipes through their one form, in Precios and in the admin."""

import re
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from io import BytesIO

import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse
from django.utils import timezone
from python_calamine import CalamineWorkbook

from panel.prices.recipes.forms import RecipeForm
from panel.prices.recipes.phrases import own_phrases
from plano.budget.limits import MAX_STEPS
from plano.catalog.book import price_book
from plano.catalog.models import PriceChange, Recipe, UnitPrice
from plano.catalog.rises import raise_prices
from plano.catalog.starter_book import starter_book
from tests.cast import signed_in, submit
from tests.panel.forms import as_shown
from voice.quotes.budgets import budget_of

pytestmark = pytest.mark.usefixtures("vocabulary")
STEP = {"factor": "1", "medida": "cantidad", "when": "siempre"}
NEW_WORK = {"target": "nuevo", "label": "Sellado de juntas", "unidad": "ml", "material_share": 20, "media": "12,50"}


class Editor:
    def __init__(self, client, firm, in_admin):
        self.client, self.firm, self.in_admin = client, firm, in_admin

    def open(self, key=None):
        """The page's address, and what it would send untouched."""
        args = [Recipe.objects.get(key=key).pk] if key else []
        if not self.in_admin:
            url = reverse("panel:recipe" if key else "panel:recipe-add", args=args)
            form, inlines = self.client.get(url).context["form"], []
        else:
            url = reverse(f"admin:catalog_recipe_{'change' if key else 'add'}", args=args) + f"?firm={self.firm.pk}"
            context = self.client.get(url).context
            form, inlines = context["adminform"].form, [inline.formset for inline in context["inline_admin_formsets"]]
        return url, as_shown(form, form.steps, *inlines)

    def save(self, key=None, steps=(), **changes):
        url, data = self.open(key)
        data.setdefault("material_share", 60 if "media" in changes else "")
        first = data["pasos-TOTAL_FORMS"]
        for number, step in enumerate(steps, first):
            data |= {f"pasos-{number}-{name}": value for name, value in (STEP | step).items()}
        return self.client.post(url, data | {"pasos-TOTAL_FORMS": first + len(steps)} | changes, follow=True)


@pytest.fixture(params=["precios", "admin"])
def editor(request, firm):
    in_admin = request.param == "admin"
    return Editor(request.getfixturevalue("admin_client" if in_admin else "panel"), firm, in_admin)


def warned_of(page):
    return re.search(r'name="warned_of" value="(\w+)"', page.text)[1]


def charged(firm, text, **answers):
    lead = submit(firm, text, **{"tipoReforma": "salon", "extension": "parcial"} | answers)
    return {line.partida.label: line.partida.importe for line in lead.quote.conceptos.all()}


def test_a_new_recipe_with_a_new_work_is_understood_and_priced_in_the_next_lead(editor, firm):
    steps = [NEW_WORK | {"factor": "4"}, {"target": "trabajo:foco", "factor": "2"}]
    editor.save(label="Acuario empotrado", phrases="acuario, pecera", media="900", steps=steps)
    lines = charged(firm, "Quiero poner dos peceras")
    assert (lines["Acuario empotrado"], lines["Sellado de juntas"]) == (2 * 90_000, 2 * 4 * 1_250)
    assert [step.recipe for step in price_book(firm).recipes["acuario_empotrado"].steps] == ["", "foco"]


def test_a_recipe_with_no_phrases_is_known_by_its_name_until_that_is_taken_away(editor, firm):
    editor.save(label="Terrario", media="300")
    assert charged(firm, "Poner un terrario")["Terrario"] == 30_000
    editor.save("terrario", phrases="reptilario")
    assert "Terrario" in charged(firm, "Poner un reptilario").keys() - charged(firm, "Poner un terrario").keys()


def test_a_job_is_found_by_the_bare_noun_of_its_phrases_until_that_is_taken_away(editor, firm):
    editor.save(label="Sumidero", phrases="cambiar el sumidero, sumidero nuevo", media="80")
    assert charged(firm, "Cambiar los dos sumideros")["Sumidero"] == 2 * 8_000
    editor.save("sumidero", phrases="cambiar el sumidero")
    assert own_phrases(Recipe.objects.get(key="sumidero")) == ["cambiar el sumidero"]


@pytest.mark.parametrize(
    ("phrase", "nouns"),
    [
        ("Instalar una gatera nueva", {"gatera"}),
        ("rejilla de gatera nueva", {"rejilla de gatera"}),
        ("cambiar las mamparas", set()),
        ("baño nuevo", set()),
        ("cambiar la puerta", set()),
        ("poner una sauna", {"sauna"}),
        ("limpiar la gatera", set()),
        ("poner a punto la gatera", set()),
        ("gatera como nueva", set()),
        ("nuevo", set()),
    ],
)
def test_a_bare_noun_is_taught_only_if_it_is_one_and_means_nothing_else(editor, phrase, nouns):
    editor.save(label="Gatera", phrases=phrase, media="80")
    assert set(own_phrases(Recipe.objects.get(key="gatera"))) == {phrase, *nouns}


def test_taking_over_a_shared_phrase_is_asked_about_before_anything_is_saved(editor):
    page = editor.save(label="Biombo", phrases="mampara", media="1")
    assert "«mampara» significa ahora" in page.text
    assert not Recipe.objects.filter(label="Biombo").exists()
    editor.save(label="Biombo", phrases="mampara", media="1", warned_of=warned_of(page))
    assert own_phrases(Recipe.objects.get(label="Biombo")) == ["mampara"]


def test_a_recipe_gets_a_version_only_when_its_price_changes(editor):
    editor.save("isla_cocina", label="Isla central")
    editor.save("isla_cocina", media="3.500")
    assert [price.media for price in Recipe.objects.get(label="Isla central").prices.all()] == [320_000, 350_000]


def test_a_steps_factor_and_price_are_changed_and_another_step_is_removed(editor, firm):
    first, _, *rest = starter_book().recipes["banera_por_ducha"].steps
    editor.save("banera_por_ducha", **{"pasos-0-factor": "2,5", "pasos-0-media": "99", "pasos-1-DELETE": "on"})
    book = price_book(firm)
    changed, *others = book.recipes["banera_por_ducha"].steps
    assert (changed.work, changed.factor, others) == (first.work, 2.5, rest)
    assert [book.works[first.work, calidad].rate.version for calidad in ("basica", "media")] == [1, 2]
    assert book.works[first.work, "media"].rate.precio == 9_900
    assert PriceChange.objects.exclude(user=None).count() == 3


@pytest.mark.parametrize(
    ("key", "changes", "cause"),
    [
        ("pintar", {"steps": [{"target": "trabajo:reforma_estancia"}]}, "se contiene a sí mismo: Pintura → "),
        ("mampara", {"steps": [NEW_WORK | {"medida": "suelo"}]}, "Paso 1: «Sellado de juntas» va en ml y no se puede"),
        ("mampara", {"steps": [{"target": "obra:contenedor"}] * (MAX_STEPS + 1)}, f"admite {MAX_STEPS} pasos"),
        ("mampara", {"pasos-TOTAL_FORMS": 10**6}, f"admite {MAX_STEPS} pasos"),
        ("mampara", {"steps": [{"target": "obra:contenedor", "factor": "0"}]}, "el factor debe ser mayor que 0"),
        ("mampara", {"steps": [{"target": "obra:ninguna"}]}, "ya no existe"),
        ("mampara", {"steps": [NEW_WORK | {"media": ""}]}, "Pon su precio"),
        ("mampara", {"premium": ""}, "Pon el precio de las tres calidades"),
        ("mampara", {"media": "1", "since": "2020-01-01"}, "No puede ser anterior al precio actual"),
        ("mampara", {"phrases": "mampar*"}, "lleva comodines"),
        ("mampara", {"since": "2099-01-01"}, "pon también el importe nuevo"),
        ("mampara", {"steps": [NEW_WORK | {"material_share": ""}]}, "qué parte del precio son materiales"),
        (None, {"label": "Pecera", "media": "1", "material_share": ""}, "qué parte del precio son materiales"),
        (None, {"label": "Pecera"}, "necesita un precio propio o al menos un paso"),
        (None, {"label": "PINTURA", "media": "1"}, "Ya hay un trabajo con ese nombre"),
    ],
    ids=range(15),
)
def test_a_bad_recipe_is_refused_with_the_cause_and_nothing_is_saved(editor, firm, key, changes, cause):
    assert cause in editor.save(key, **changes).text
    book = price_book(firm)
    assert (book.recipes, book.works) == (starter_book().recipes, starter_book().works)


def test_every_starter_recipe_comes_back_from_its_form_as_it_went(firm, owner):
    for recipe in Recipe.objects.all():
        shown = RecipeForm(instance=recipe)
        form = RecipeForm(as_shown(shown, shown.steps), instance=recipe)
        assert form.is_valid(), (recipe.key, form.errors)
        assert form.draft.row.value(form.draft.steps, form.price) == starter_book().recipes[recipe.key]
        assert (form.draft.price, form.draft.work_prices) == (None, {})


def test_a_page_left_open_does_not_undo_a_later_rise(panel, firm):
    editor = Editor(panel, firm, in_admin=False)
    url, stale = editor.open("ventanas")
    raise_prices(firm, Decimal(10), None, groups=[UnitPrice.objects.all()], recipes=Recipe.objects.all())
    raised = price_book(firm)
    panel.post(url, stale | {"label": "Ventana"})
    saved = price_book(firm)
    assert (saved.recipes["ventanas"].label, saved.works) == ("Ventana", raised.works)
    assert (
        saved.recipes["ventanas"].rates == raised.recipes["ventanas"].rates != starter_book().recipes["ventanas"].rates
    )


@pytest.mark.parametrize(
    ("query", "shown", "hidden"),
    [
        ({"q": "BANERA ducha"}, "Cambio de bañera por ducha", "Pintar la fachada"),
        ({"q": "váter"}, "Inodoro", "Cambio de bañera por ducha"),
        ({"oficio": "pintura"}, "Pintar la fachada", "Inodoro"),
        ({"q": "zzz", "oficio": "ninguno"}, "Ningún trabajo coincide", "Inodoro"),
    ],
)
def test_a_job_is_found_by_name_by_phrase_or_by_trade(panel, query, shown, hidden):
    page = panel.get(reverse("panel:recipes"), query).text
    assert (shown in page, hidden in page) == (True, False)


def test_the_list_and_the_page_say_what_a_unit_comes_to_with_its_steps(panel, firm):
    page = Editor(panel, firm, in_admin=False).save(label="Pecera", media="100", steps=[NEW_WORK | {"factor": "2"}])
    assert page.text.count("<strong>125,00") == 3
    assert panel.get(reverse("panel:recipes"), {"q": "pecera"}).text.count("125,00") == 3


def test_the_minimum_charge_tops_up_a_small_job(panel, firm):
    assert "<strong>700,00" in panel.post(reverse("panel:minimum"), {"precio": "700"}, follow=True).text
    assert budget_of(submit(firm, "Poner un enchufe", extension="parcial").quote).subtotal == 70_000
    assert PriceChange.objects.filter(ref__startswith="obra:minimo:", version=2).count() == 3


def test_the_export_holds_recipes_steps_and_works(panel, firm):
    Editor(panel, firm, in_admin=False).save(label="=Pecera", media="100", steps=[NEW_WORK | {"factor": "2"}])
    workbook = CalamineWorkbook.from_filelike(BytesIO(panel.get(reverse("imports:recipes")).getvalue()))
    sheets = (workbook.get_sheet_by_name(name, load_merged_cells=False) for name in ("Trabajos", "Pasos", "Obra"))
    recipe, step, work = (sheet.to_python()[-1] for sheet in sheets)
    assert (recipe[0], recipe[6:12]) == ("=Pecera", [100, 100, 100, 125, 125, 125])
    assert step == ["=Pecera", "Sellado de juntas", "Precio de obra", "ml", "La cantidad del trabajo × 2"]
    assert (work[0], work[4:]) == ("Sellado de juntas", [12.5] * 3)


@pytest.mark.parametrize("key", ["plato_ducha", "reforma_integral"])
def test_the_admin_does_not_delete_what_budgets_need(admin_client, firm, key):
    admin_client.post(reverse("admin:catalog_recipe_delete", args=[Recipe.objects.get(key=key).pk]), {"post": "yes"})
    assert key in price_book(firm).recipes


def test_the_admins_search_minds_neither_case_nor_accents(admin_client, firm):
    found = admin_client.get(reverse("admin:catalog_recipe_changelist"), {"q": "GOTELE"}).context["cl"].result_list
    assert [row.key for row in found] == ["quitar_gotele"]


def staff_with(*codenames):
    user = User.objects.create_user("operador", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return signed_in(user)


def test_staff_who_may_only_look_see_the_steps(firm):
    page = staff_with("view_recipe").get(
        reverse("admin:catalog_recipe_change", args=[Recipe.objects.get(key="pintar").pk])
    )
    assert ("Pintura de techo: " in page.text, "pasos-0" in page.text) == (True, False)


def test_a_works_price_takes_its_own_permission(firm):
    page = Editor(staff_with("change_recipe"), firm, in_admin=True).save("pintar", **{"pasos-0-media": "1"})
    assert "No tienes permiso" in page.text
    assert not UnitPrice.objects.filter(version=2).exists()


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def dated_prices(key):
    return [(price.since, price.media) for price in Recipe.objects.get(key=key).prices.all()]


def test_a_price_to_come_is_not_shown_as_todays_and_can_be_called_off(editor):
    before = dated_prices("isla_cocina")
    editor.save("isla_cocina", media="4.000", since=in_days(30))
    url, shown = editor.open("isla_cocina")
    assert (shown["media"], shown["since"]) == ("3.200,00", in_days(0))
    assert f"Desde el {in_days(30):%d/%m/%Y}" in editor.client.get(url).text
    editor.save("isla_cocina", cancelled=[str(in_days(30))])
    assert dated_prices("isla_cocina") == before


@pytest.mark.parametrize("days", [0, 60])
def test_a_first_price_that_is_still_to_come_shows_its_date_and_moves_with_it(editor, days):
    editor.save(label="Terrario", media="300", since=in_days(30))
    assert editor.open("terrario")[1]["since"] == in_days(30)
    editor.save("terrario", since=in_days(days))
    assert dated_prices("terrario") == [(in_days(days), 30_000)]


def test_two_people_edit_one_recipes_steps_and_both_edits_hold(editor, firm):
    _, second, third, *rest = starter_book().recipes["banera_por_ducha"].steps
    url, stale = editor.open("banera_por_ducha")
    theirs = {"pasos-0-DELETE": "on", "pasos-1-factor": "3", "phrases": "duchita"}
    editor.save("banera_por_ducha", steps=[{"target": "trabajo:foco"}], **theirs)
    editor.client.post(url, stale | {"pasos-2-factor": "5"})
    *kept, added = price_book(firm).recipes["banera_por_ducha"].steps
    assert kept == [replace(second, factor=3), replace(third, factor=5), *rest]
    assert (added.recipe, own_phrases(Recipe.objects.get(key="banera_por_ducha"))) == ("foco", ["duchita"])


def test_a_step_that_both_changed_is_asked_about(editor, firm):
    url, stale = editor.open("banera_por_ducha")
    editor.save("banera_por_ducha", **{"pasos-1-factor": "3"})
    assert "Otra persona lo ha cambiado a «3»" in editor.client.post(url, stale | {"pasos-1-factor": "4"}).text
