"""Lists as suppliers and builders lay them out: each gives its true prices, or asks."""

import io
from decimal import Decimal

import pytest
from xlsxwriter import Workbook

from tests.imports.files import items_of, problems_of, reading_of, xlsx


def prices_of(file, **options):
    return [item[3] for item in items_of(file, **options)]


def notes_of(file):
    return "\n".join(map(str, reading_of(file).notes))


@pytest.mark.parametrize(
    "file",
    [
        "Tarifa (I.V.A. del 21 % incluido)\nNombre;Precio\nGres;121\nGrifo;60,50",
        "Nombre;Precio\nGres;121\nGrifo;60,50\nTodos los precios incluyen el 21% de IVA",
        "Ref;Nombre;Ud;Precio\nA;Gres;m2;110\nB;Grifo;ud;55\n;Los precios de esta lista llevan el 10 % de IVA.;;",
        "Nombre;PVP (IVA 21% incl.)\nGres;121\nGrifo;60,50",
        "Nombre;Precio c/IVA;% IVA\nGres;121;21\nGrifo;55;10",
        "Nombre;PVP;Neto\nGres;121;100\nGrifo;60,50;50",
        "Nombre;Precio;PVP\nGres;100;121\nGrifo;50;60,50",
        "Nombre;Precio;IVA;Total\nGres;100;10;110\nGrifo;50;5;55",
        "Nombre;Precio;Precio + IVA\nGres;100;121\nGrifo;50;60,50",
        "Nombre;Precio;Notas\nGres;121;IVA 21 % incluido\nGrifo;50;",
        "Nombre;Con IVA;Sin IVA\nGres;121;100\nGrifo;60,50;50",
        "Precios con IVA incluido\nNombre;Base;PVP\nGres;100;121\nGrifo;50;60,50",
        "Nombre;PVP;\n;IVA incluido;IVA no incluido\nGres;121;100\nGrifo;60,50;50",
        ";;Precio;\nRef;Nombre;con IVA;sin IVA\nA;Gres;121;100\nB;Grifo;60,50;50",
        "Precios sin IVA\nNombre;PVP;IVA\nGres;100;21%\nGrifo;50;21%",
        "Los precios no incluyen IVA (21 %)\nNombre;PVP\nGres;100\nGrifo;50",
        "Nombre;Precio;IVA\nGres;100;21%\nGrifo;50 € + IVA;21%",
        xlsx(Portada=[["Precios con IVA (21 %)"]], Lista=[["Nombre", "PVP"], ["Gres", 121], ["Grifo", 60.5]]),
    ],
)
def test_prices_are_kept_before_tax(file):
    assert prices_of(file) == [10000, 5000]


@pytest.mark.parametrize(
    "file",
    [
        "IVA incluido\nNombre;Precio\nGres;121",
        "Descuento del 5 %, IVA incluido\nNombre;Precio\nGres;121",
        "Nombre;PVP;IVA\nGres;121;21%",
        "Nombre;Precio + IVA\nGres;121",
        "Nombre;Precio;Notas\nGres;121;con IVA",
        "Nombre;Precio;IVA incluido\nGres;121;sí",
    ],
)
def test_tax_that_the_list_leaves_in_doubt_is_asked(file):
    (problem,) = reading_of(file).problems
    assert "--tax-included" in problem.for_terminal
    assert prices_of(file, tax_included=Decimal(21)) == [10000]
    assert prices_of(file, tax_included=Decimal(0)) == [12100]


@pytest.mark.parametrize(
    ("file", "cost"),
    [
        ("Nombre;Precio;\n;Compra;Venta\nGres;24;36", 2400),
        ("Nombre;Coste;;Venta;\n;Unitario;Margen;Unitario;Dto\nGres;24;50;36;0", 2400),
        ("Nombre;Precio de coste neto;Precio al cliente\nGres;24;36", 2400),
        ("Nombre;Precio;Margen;Venta\nGres;24;50 %;36", None),
    ],
)
def test_the_price_is_what_the_firm_sells_at(file, cost):
    assert [(row.precio, row.coste) for row in reading_of(file).rows] == [(3600, cost)]


@pytest.mark.parametrize(
    "file",
    [
        "Nombre;Precio;Margen\nGres;24;50 %",
        "Precios de coste\nNombre;Precio\nGres;24",
        "Nombre;Precio;Precio final\nGres;24;36",
        "Nombre;Precio;Precio obra\nGres;24;36",
        "Nombre;Coste material;Coste mano de obra\nGres;24;10",
        "Nombre;Precio de compra\nGres;24",
    ],
)
def test_what_may_be_a_cost_is_asked(file):
    assert "--column precio=" in reading_of(file).problems[0].for_terminal
    assert prices_of(file, columns={"precio": "B"}) == [2400]


@pytest.mark.parametrize(
    "file",
    [
        "Nombre;Precio;;\n;Material;Mano de obra;Total\nAlicatado;9;27;36",
        "Nombre;Materiales;M.O.;Precio\nAlicatado;9;27;36",
        "Nombre;Coste;;Venta;\n;Material;M.O.;Material;M.O.\nAlicatado;5;10;9;27",
        "Nombre;Materiales;Mano de obra;Maquinaria\nAlicatado;9;20;7",
        "Nombre;Suministro;Colocación\nAlicatado;9;27",
        "Nombre;Precio material;Precio mano de obra;Precio total\nAlicatado;9;27;36",
        "Nombre;Material;Mano de obra;Coste;PVP\nAlicatado;6;18;24;36",
    ],
)
def test_a_price_in_two_parts_is_whole_and_fitted(file):
    assert [(row.precio, row.fitted, row.material_share) for row in reading_of(file).rows] == [(3600, True, 25)]


@pytest.mark.parametrize(
    ("file", "fitted"),
    [
        ("Nombre;Precio\nSuministro y colocación de tarima;9", True),
        ("Nombre;Precio colocado\nTarima;9", True),
        ("Mano de obra incluida\nNombre;Precio\nTarima;9", True),
        ("Colocación no incluida\nNombre;Precio\nTarima;9", False),
        ("Nombre;Precio\nTarima;9", None),
    ],
)
def test_fitting_is_known_only_where_the_list_says(file, fitted):
    assert reading_of(file).rows[0].fitted is fitted


@pytest.mark.parametrize(
    "file",
    [
        "Código;Nombre;Precio\n01;Demoliciones;95\n01.01;Picado;60\n01.02;Retirada;35",
        "Código;Nombre;Precio\nD;Demoliciones;95\nD1;Picado;60\nD2;Retirada;35",
        "Nombre;Importe\n1. Demoliciones;95\n1.1 Picado;60\n1.2 Retirada;35",
        "Nombre;Importe\nPicado;60\nRetirada;35\nDemoliciones (subtotal);95",
        "Nombre;Importe\nDEMOLICIONES;95\nPicado;60\nRetirada;35",
        "Nombre;Ud;Precio\nDemoliciones;;95\nPicado;m2;60\nRetirada;ud;35",
        "Nombre;Importe\nCapítulo 1. Demoliciones;95\nPicado;60\nRetirada;35",
    ],
)
def test_a_chapter_with_its_subtotal_is_no_item(file):
    assert prices_of(file) == [6000, 3500]


def test_an_item_that_happens_to_cost_as_much_as_the_next_two_is_an_item():
    assert prices_of("Nombre;Precio\nPuerta;95\nPicado;60\nRetirada;35") == [9500, 6000, 3500]


@pytest.mark.parametrize("nothing", ["", "-", "0", "0,00 €", "A consultar", "s/p", "Pdte. 2027", "#N/A", "#DIV/0!"])
def test_a_row_with_no_price_is_noted_and_the_rest_are_read(nothing):
    file = f"Ref;Nombre;Ud;Precio\nA;Nogal;m2;{nothing}\nB;Haya;m2;61"
    assert prices_of(file) == [6100]
    assert notes_of(file) == "Fila 2: se omite «Nogal», que no tiene precio."


@pytest.mark.parametrize(
    ("file", "name", "unit"),
    [
        ("Nombre;Medida;Precio\nPlato;120 x 70 cm;9", "Plato 120 x 70 cm", None),
        ("Nombre;Medida;Precio\nGres;m2;9", "Gres", "m2"),
        ("Nombre;€/m²\nGres;9", "Gres", "m2"),
        ("Nombre;€/ud\nGrifo;9", "Grifo", "ud"),
        ("Tarifa (m²)\nNombre;PVP\nGres;9", "Gres", "m2"),
        ("Nombre;Ud;Precio\nLadrillo (millar);ud;9", "Ladrillo (millar)", "millar"),
        ("Nombre;Ud;Largo;Ancho;Precio\nPlato;ud;120;70;9", "Plato", "ud"),
        ("Tarifa: precios por metro cuadrado\nNombre;Precio\nGres;9", "Gres", "m2"),
        ("Nombre;Precio\nRODAPIÉS (€/ml);\nRoble;9", "Roble", "ml"),
        ("Nombre;Ud. venta;Precio €/m2\nGres;caja;9", "Gres", "m2"),
        ("Nombre;Ud;Precio;Precio por\nLadrillo;ud;9;1.000", "Ladrillo", "millar"),
        ("Nombre;Ud;Precio/millar\nLadrillo;ud;9", "Ladrillo", "millar"),
        ("Nombre;Ud;Precio\nLadrillo;ud;9 €/1000", "Ladrillo", "millar"),
        ("Nombre;Ud;Precio\nLadrillo;1000 uds;9", "Ladrillo", "millar"),
        ("Nombre;Ud;Precio;Notas\nLadrillo;ud;9;Precio por mil", "Ladrillo", "millar"),
        ("Nombre;Ud;Precio;Por\nCable;m;9;100", "Cable", "100 ml"),
        ("Nombre;Ud;Precio;Por\nCable;m;9;1", "Cable", "ml"),
        ("Nombre;Ud;Precio\nPanel 100 x 100;ud;9", "Panel 100 x 100", "ud"),
    ],
)
def test_the_unit_is_what_the_price_buys(file, name, unit):
    assert [item[1:] for item in items_of(file)] == [(name, unit, 900)]


def test_an_items_measurement_lines_are_no_items():
    file = "Cód;Ud;Resumen;N;Longitud;Anchura;Cantidad;Precio\nA;m2;Picado;;;;;\n;;Baño;2;3;;6;\n;;Total;;;;6;12,50"
    assert items_of(file) == [("A", "Picado", "m2", 1250)]


def test_a_name_written_once_holds_for_its_other_sizes():
    items = items_of("Ref;Nombre;Formato;PVP\nA;Azulejo;10x20;14\nB;;20x20;18")
    assert [item[1] for item in items] == ["Azulejo 10x20", "Azulejo 20x20"]


def test_merged_cells_hold_for_every_row_and_codes_keep_their_zeros():
    output = io.BytesIO()
    with Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Ref", "Nombre", "Formato", "Ud", "PVP"])
        sheet.write_column(1, 2, ["10x20", "20x20"])
        sheet.write(1, 0, 1.1, book.add_format({"num_format": "0.00"}))
        sheet.write(2, 0, 42, book.add_format({"num_format": "0000"}))
        for cells, value in {"B2:B3": "Azulejo", "D2:D3": "m2", "E2:E3": 14}.items():
            sheet.merge_range(cells, value)
    assert items_of(output.getvalue()) == [("1.10", "Azulejo 10x20", "m2", 1400), ("0042", "Azulejo 20x20", "m2", 1400)]


@pytest.mark.parametrize("code", [1, "A-7"])
def test_sheets_that_each_number_from_the_start_lose_no_item(code):
    header = ["Código", "Nombre", "Precio"]
    items = items_of(xlsx(Obra=[header, [code, "Tabique", 38]], Pintura=[header, [code, "Pintura", 7]]))
    assert len({item[0] for item in items}) == 2


def test_a_web_page_is_called_one():
    assert "página web" in problems_of("\ufeff<!DOCTYPE html><table><tr><td>Gres</td><td>9</td></tr></table>")
