import json
from io import StringIO

import pytest
from django.core.management import call_command
from django_scopes import scope

from plano.catalog.book import price_book
from plano.catalog.imports.changes import IMPORTED, Answers, Fitting, apply_import, preview_import
from plano.catalog.imports.export import export_csv, export_xlsx
from plano.catalog.models import CatalogItem, PriceChange, UnitPrice
from plano.lib.search import matching
from tests.imports.files import CSV, ITEMS, reading_of
from tests.imports.test_bc3 import BUDGET

SUPPLY = Fitting(fitted=False)


def imported(firm, file, fitting=SUPPLY, replacing=None):
    return apply_import(firm, reading_of(file), Answers(fitting, replacing), source="tarifa.csv", user=None)


def item(code):
    return CatalogItem.objects.get(codigo=code)


def test_a_preview_writes_nothing(firm):
    assert len(preview_import(firm, reading_of(CSV)).new) == 3
    assert not CatalogItem.objects.filter(codigo="A-1").exists()


def test_imported_items_reach_the_engine_and_the_search(firm):
    assert "A-2" not in price_book(firm).items
    imported(firm, CSV)
    assert price_book(firm).items["A-2"].rate.precio == 124075
    assert item("A-1") in matching(CatalogItem.objects.all(), "CERAMICA 33x33")


def test_importing_again_changes_nothing(firm):
    imported(firm, CSV)
    count, changes = CatalogItem.objects.count(), PriceChange.objects.count()
    assert imported(firm, CSV.replace("A-1", "a-1")).unchanged == 3
    assert (CatalogItem.objects.count(), PriceChange.objects.count()) == (count, changes)


def test_a_new_price_is_a_new_version_and_the_rest_of_the_item_stays(firm):
    imported(firm, CSV, Fitting(fitted=True, material_share=60))
    (change,) = imported(firm, "codigo;nombre;precio\nA-1;Baldosa cerámica 33x33;20", None).changed
    assert change.before == {"precio": 1890}
    stored = item("A-1")
    assert (stored.precio, stored.version, stored.unidad, stored.fitted, stored.material_share) == (
        2000,
        2,
        "m2",
        True,
        60,
    )
    assert PriceChange.objects.get(ref="articulo:A-1").before.startswith("18,90")


def test_one_wrong_row_stops_them_all(firm):
    assert imported(firm, CSV + "B;Cosa;;;ud;3 o 4").problems
    assert not CatalogItem.objects.filter(codigo="A-1").exists()


def test_an_item_that_a_work_uses_keeps_its_unit(firm):
    used = UnitPrice.objects.filter(item__isnull=False).first().item
    (problem,) = imported(firm, f"codigo;nombre;unidad;precio\n{used.codigo};Otro;caja;5", replacing=True).problems
    assert "no puede cambiar de unidad" in problem.cause
    assert item(used.codigo).unidad == used.unidad


def test_what_a_row_says_of_fitting_beats_the_answer_for_the_file(firm):
    imported(firm, "ref;nombre;precio;colocado\nA;Uno;1;no\nB;Dos;1;", Fitting(fitted=True, material_share=30))
    assert [(item(code).fitted, item(code).material_share) for code in "AB"] == [(False, 100), (True, 30)]


@pytest.mark.parametrize(
    ("name", "unit", "category"),
    [
        ("Tarima de roble", "m2", "suelo"),
        ("Suministro y colocación de AZULEJO blanco", "m2", "pared"),
        ("Encimera de granito", "ml", "encimera"),
        ("Monomando de lavabo", "ud", "griferia"),
        ("Tarima de roble", "caja", ""),
        ("Demolición de suelo", "m2", ""),
        ("Suelo radiante", "m2", ""),
        ("Gres 60x60", "m2", ""),
    ],
)
def test_a_category_is_inferred_only_where_the_name_is_plain(firm, name, unit, category):
    assert preview_import(firm, reading_of(f"nombre;ud;precio\n{name};{unit};9")).new[0].categoria == category


def test_an_item_priced_by_another_unit_stays_out_of_the_engines_choice(firm):
    (note,) = imported(firm, CSV.replace(";m2;", ";caja;")).notes
    assert "va por caja y su categoría se mide en m2" in note.cause
    assert "A-1" not in price_book(firm).items


def test_another_firms_item_of_the_same_code_is_untouched(firm, other_firm):
    imported(firm, CSV)
    with scope(firm=other_firm):
        assert len(imported(other_firm, CSV.replace("18,90", "5")).new) == 3
    assert item("A-1").precio == 1890


@pytest.mark.parametrize("export", [export_csv, export_xlsx])
def test_an_exported_list_imports_back_unchanged(firm, other_firm, export):
    for number, name in enumerate(["=1+1", "'=1", '-a; "b"', "<r>x</r>", "Total", "Tarima 😀", "1.240", "-"]):
        fields = {"precio": 124_000, "coste": 0, "fitted": True, "material_share": number, "unidad": "m2"}
        CatalogItem.objects.create(firm=firm, codigo=f"00{number}", nombre=name, **fields)
    data, mine = export(firm), list(CatalogItem.objects.values("codigo", *IMPORTED))
    assert imported(firm, data, None).unchanged == len(mine)
    with scope(firm=other_firm):
        imported(other_firm, data)
        assert list(CatalogItem.objects.values("codigo", *IMPORTED)) == mine


def test_an_exported_csv_holds_no_formula(firm):
    CatalogItem.objects.create(firm=firm, codigo="@A", nombre="=1+1", precio=100)
    assert b"\n'@A;'=1+1;" in export_csv(firm)


@pytest.fixture
def command(firm, tmp_path):
    def run(text, *arguments):
        (tmp_path / "lista").write_text(text, encoding="utf-8")
        out, status = StringIO(), 0
        try:
            call_command("import_prices", str(tmp_path / "lista"), "--firm", firm.slug, *arguments, stdout=out)
        except SystemExit as stop:
            status = stop.code
        return status, json.loads(out.getvalue())

    return run


def test_the_command_reports_items_and_saves_them_unless_it_is_a_dry_run(command):
    status, report = command(CSV, "--dry-run")
    assert (status, report["errors"], [tuple(row.values()) for row in report["items"]]) == (0, [], ITEMS)
    assert not CatalogItem.objects.filter(codigo="A-1").exists()
    command(CSV.replace("precio", "neto"), "--fitted", "0", "--column", "precio=neto")
    assert (item("A-1").fitted, item("A-1").material_share) == (True, 0)


def test_the_command_gives_the_total_of_a_bc3(command):
    assert command(BUDGET)[1]["total"] == 32140


def test_the_command_fails_with_the_row_and_the_cause(command):
    assert command(CSV + "B;;;;ud;3") == (1, {"items": [], "errors": ["Fila 5: falta el nombre."]})


@pytest.mark.parametrize(
    ("file", "cause", "option", "code", "price"),
    [
        (CSV, "incluyen la colocación", ["--fitted"], "A-1", 1890),
        (BUDGET + r"~K||0\13\6|", "un 13 % de gastos generales y un 6 % de beneficio", ["--overheads"], "P1", 3825),
        (BUDGET + r"~K||0\13\6|", "gastos generales", ["--no-overheads"], "P1", 3214),
        ("ref;nombre;PVP con IVA\nT;Taco;110", "no consta cuál", ["--tax-included", "10"], "T", 10000),
    ],
)
def test_a_question_saves_nothing_and_names_the_option_that_settles_it(command, file, cause, option, code, price):
    status, report = command(file)
    assert status == 1
    assert cause in report["errors"][0]
    assert option[0] in report["errors"][0]
    assert not CatalogItem.objects.filter(codigo=code).exists()
    assert command(file, *option)[0] == 0
    assert item(code).precio == price


def test_a_dry_run_shows_the_items_beside_the_questions(command):
    status, report = command(CSV, "--dry-run")
    assert (status, len(report["items"]), len(report["questions"])) == (0, 3, 1)


def supplied(name, price):
    return f"ref;nombre;ud;precio\n1001;{name};m2;{price}"


@pytest.mark.parametrize("other", ["Lámina antihumedad", "Tarima de haya", "Lámina para tarima de roble"])
def test_another_suppliers_code_never_replaces_an_item_unasked(firm, other):
    imported(firm, supplied("Tarima de roble", 74))
    assert "ya es de «Tarima de roble»" in imported(firm, supplied(other, 1)).questions[0].cause
    imported(firm, supplied(other, 1), replacing=False)
    assert not imported(firm, supplied(other, 2)).questions
    assert [(item(code).nombre, item(code).precio) for code in ("1001", "1001 (2)")] == [
        ("Tarima de roble", 7400),
        (other, 200),
    ]


@pytest.mark.parametrize(
    ("name", "price", "replacing"), [("TARIMA ROBLE natural", 80, None), ("Parquet", 74, None), ("Parquet", 80, True)]
)
def test_a_reworded_item_is_the_same_item(firm, name, price, replacing):
    imported(firm, supplied("Tarima de roble", 74))
    imported(firm, supplied(name, price), replacing=replacing)
    assert (item("1001").nombre, item("1001").precio) == (name, price * 100)


@pytest.mark.parametrize(
    ("columns", "cells", "share", "is_guessed"),
    [
        ("Material;Mano de obra;Precio", ";20;50", 50, True),
        ("Material;Mano de obra;Precio", ";50;50", 0, False),
        ("Material;Mano de obra;Precio", "10;40;50", 20, False),
        ("Colocado;% material;Precio", "sí;;50", 50, True),
    ],
)
def test_a_blank_share_of_materials_is_not_taken_for_none_and_is_told(firm, columns, cells, share, is_guessed):
    preview = imported(firm, f"Código;Nombre;Ud;{columns}\nT-1;Tabique;m2;{cells}\n")
    assert item("T-1").material_share == share
    assert any("Sin su parte de materiales: «Tabique»" in note.cause for note in preview.notes) == is_guessed


def test_what_it_costs_me_is_the_cost(firm):
    imported(firm, "Ref;Trabajo;Ud;Me cuesta;PVP sin IVA\nT-1;Tabique;m2;24;38,50\n")
    assert (item("T-1").coste, item("T-1").precio) == (24_00, 38_50)
