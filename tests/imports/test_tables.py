from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plano.catalog.imports.reading import MAX_BYTES, MAX_ROWS
from tests.imports.files import CSV, HEADER, ITEMS, ROWS, items_of, ods, problems_of, reading_of, xlsx, zipped

HEAD, BODY = CSV.split("\n", 1)
SAME_LIST = {
    "utf-8 with a mark": CSV.encode("utf-8-sig"),
    "cp1252": CSV.replace("\n", "\r\n").encode("cp1252"),
    "utf-16 with tabs": CSV.replace(";", "\t").encode("utf-16"),
    "commas and quotes": "\n".join(",".join(f'"{cell}"' for cell in row) for row in [HEADER, *ROWS]),
    "a title and empty rows": f"sep=;\nTarifa 2026, sin IVA\nCliente:;Todos\n\n{HEAD}\n;;;;;\n{BODY}\n\n",
    "a firm's own headings": f"REF.;Descripción;Familia;Gama;Ud.;P.V.P. sin IVA (€)\n{BODY}",
    "other units": CSV.replace(";m2;", ";M²;").replace(";ml;", "; m.l. ;").replace(";ud;", ";Unidad;"),
    "columns reversed": "\n".join(";".join(reversed(row.split(";"))) for row in CSV.splitlines()),
    "sections and totals": f"{HEAD}\n01;SUELOS;;;;\n{BODY}BAÑOS\n{HEAD}\n;Total;;;;1.408,65\n;;;;;1.408,65\n",
    "xlsx": xlsx(Precios=[["Tarifa"], [], HEADER, *ROWS]),
    "xlsx in sheets": xlsx(Portada=[["Hola"]], A=[HEADER, ROWS[0]], B=[HEADER[::-1], ROWS[1][::-1], ROWS[2][::-1]]),
    "xlsx with a hidden sheet": xlsx(Precios=[HEADER, *ROWS], Oculta=[HEADER, ["Z", "Viejo", "", "", "ud", 1]]),
    "xls": Path(__file__).with_name("tarifa.xls").read_bytes(),
    "ods": ods([HEADER, *ROWS]),
}


@pytest.mark.parametrize("file", SAME_LIST.values(), ids=SAME_LIST)
def test_a_list_reads_the_same_however_it_was_saved(file):
    assert items_of(file) == ITEMS
    assert [(row.categoria, row.calidad) for row in reading_of(file).rows] == [tuple(row[2:4]) for row in ROWS]


def list_priced(*prices):
    return "nombre;precio\n" + "".join(f"Cosa {number};{price}\n" for number, price in enumerate(prices))


@pytest.mark.parametrize(
    ("prices", "cents"),
    [
        (["1.240", "28,90"], [124000, 2890]),
        (["1,240", "28.90"], [124000, 2890]),
        (["1,245", "28,90"], [125, 2890]),
        (["1.245", "0.125"], [125, 13]),
        (["28,90", "74.50", "12'35"], [2890, 7450, 1235]),
        (["1 240,75 EUR", "€1,240.75", "1.240.000", ",5"], [124075, 124075, 124000000, 50]),
    ],
)
def test_a_column_decides_what_its_numbers_mean(prices, cents):
    assert [item[3] for item in items_of(list_priced(*prices))] == cents


@pytest.mark.parametrize("others", [["15"], ["28,90", "74.50"], ["28.90"]])
def test_a_number_that_could_be_either_is_refused_until_the_mark_is_given(others):
    file = list_priced("1.240", *others)
    assert "Fila 2: en la columna precio, «1.240» es ambiguo: puede ser 1240 o 1,24." in problems_of(file)
    assert items_of(file, decimal_mark=",")[0][3] == 124000
    assert items_of(file, decimal_mark=".")[0][3] == 124


@given(st.lists(st.integers(1, 10**9), min_size=1, max_size=8), st.sampled_from([",.", ".,", " ,"]))
def test_prices_with_two_decimals_are_never_misread(amounts, marks):
    written = [f"{amount / 100:,.2f}".translate(str.maketrans(",.", marks)) for amount in amounts]
    assert [item[3] for item in items_of(list_priced(*written))] == amounts


def test_a_half_cent_in_a_workbook_rounds_up():
    assert items_of(xlsx(A=[HEADER, [101, "Taco", "", "", "ud", 1.005]])) == [("101", "Taco", "ud", 101)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("B;Cosa;;;ud;de 20 a 30", "«de 20 a 30» no es un número"),
        ("B;Cosa;;;ud;1.24.0", "no es un número"),
        ("B;Cosa;;;ud;10 %", "es un porcentaje"),
        ("B;Cosa;;;ud;-3", "es negativo"),
        ("B;Cosa;;;ud;99999999", "demasiado grande"),
        ("B;;;;ud;3", "falta el nombre"),
        ("B;Cosa;;;4;3", "no es una unidad"),
        ("B;Cosa;;;ud;3;50", "más columnas que la cabecera"),
        ("A-1;Otra;;;ud;3", "el código «A-1» ya está en la fila 2"),
        ('B;"Cosa;;;ud;3\nC;Otra;;;ud;4', "comillas mal cerradas"),
        ("nombre;codigo;unidad;precio", "otra tabla"),
    ],
)
def test_a_wrong_row_is_named_with_its_cause(row, cause):
    problems = problems_of(CSV + row)
    assert problems.startswith("Fila 5: ")
    assert cause in problems


def test_a_problem_in_a_workbook_names_its_sheet():
    file = xlsx(Suelos=[HEADER, ROWS[0]], Baños={3: HEADER, 6: ["B", "Cosa", "", "", "ud", "3?"]})
    assert problems_of(file).startswith("Hoja «Baños», fila 7: ")
    assert items_of(file, sheet="Suelos") == ITEMS[:1]


def test_what_is_left_out_is_told():
    reading = reading_of(f"{CSV}BAÑOS\n{BODY.splitlines()[0]}")
    assert list(map(str, reading.notes)) == [
        "Fila 5: se omite «BAÑOS», que parece un título.",
        "Fila 6: se omite, porque repite la fila 2.",
    ]


def test_an_item_whose_name_starts_like_a_total_is_an_item():
    assert len(items_of("nombre;ud;precio\nTotal Black mate;m2;30")) == 1
    assert len(items_of("ref;nombre;precio\nT1;Total Black mate;30\n;Total;30")) == 1


def test_a_budget_sheet_gives_unit_prices_and_not_line_totals():
    file = "Código;Nat;Ud;Resumen;Cantidad;Precio;Importe\n01;Capítulo;;Suelos;1;50;50\nE1;Partida;m2;Solado;2;25;50"
    assert items_of(file) == [("E1", "Solado", "m2", 2500)]
    assert "columna del precio" in problems_of("Concepto;Cantidad;Importe\nSolado;2;50")


@pytest.mark.parametrize("file", ["Nombre;Precio €/m²\nGres;20", "Nombre;Precio\nGres;20 €/m2"])
def test_the_unit_may_come_with_the_price(file):
    assert items_of(file)[0][2:] == ("m2", 2000)


def test_items_with_no_code_get_one_that_outlasts_price_case_and_order():
    first = items_of("Artículo;Ud;PVP\nGres gris;m2;20\nGres gris;caja;30")
    second = items_of("Artículo;Ud;PVP\nGres gris;caja;33\nGRES GRÍS;M2;22")
    assert first[0][0] == second[1][0] != first[1][0] == second[0][0]


def test_two_price_columns_are_a_question_that_the_person_answers():
    file = "Nombre;Precio 2025;Precio 2026;Precio con IVA\nGres;20;22;26,62"
    assert "Varias columnas pueden ser «Precio»: Precio 2025, Precio 2026." in problems_of(file)
    assert items_of(file, columns={"precio": "precio 2026"})[0][3] == 2200
    assert "No hay ninguna columna «Neto»" in problems_of(file, columns={"precio": "Neto"})


@pytest.mark.parametrize("header", ["", "Mi lista\n", "uno;dos;tres;cuatro;cinco;seis\n"])
def test_unknown_columns_can_be_named_by_letter(header):
    assert "No se reconoce la columna del precio" in problems_of(header + BODY)
    assert items_of(header + BODY, columns={"codigo": "A", "nombre": "B", "unidad": "e", "precio": "F"}) == ITEMS


REFUSED = {
    "empty": (lambda: b"", "vacío"),
    "header only": (lambda: HEAD, "ningún precio"),
    "pdf": (lambda: b"%PDF-1.7 ...", "no es un CSV"),
    "cut short": (lambda: xlsx(A=ROWS)[:900], "dañado"),
    "another zip": (lambda: zipped({"a.txt": "a"}), "dañado"),
    "too heavy": (lambda: bytes(MAX_BYTES + 1), "20 MB"),
    "too long": (lambda: "nombre;precio\n" + "a;1\n" * (MAX_ROWS + 100), "100.000 filas"),
    "a far longer sheet": (lambda: zipped({"xl/worksheets/a.xml": "</c></row>" * 3 * MAX_ROWS}), "100.000 filas"),
    "zip bomb": (lambda: zipped({"xl/workbook.xml": bytes(201 * 2**20)}), "demasiado grande"),
    "a far cell": (lambda: xlsx(A={0: HEADER, 1_000_000: [""] * 16_000 + ["x"]}), "demasiado grande"),
    "repeated cells": (lambda: ods([["x"]], repeated=9000), "demasiado grande"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    assert cause in problems_of(make())


@given(st.binary(max_size=60) | st.text('ab1.,;"\t\n\r €', max_size=60).map(lambda body: f"nombre;precio\n{body}"))
def test_any_file_gives_prices_or_a_reason(file):
    reading = reading_of(file)
    assert reading.rows or reading.problems
