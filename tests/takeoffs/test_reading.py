from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plano.budget.result import Medicion
from tests.imports.files import xlsx
from tests.outside import OUTSIDE, needs_outside
from tests.takeoffs.files import ARCHITECT, CODES, lines_of, takeoff_of


def brief(file, **options):
    return [(p.label, str(p.cantidad), p.unidad.value, p.precio_unitario) for p in lines_of(file, **options)]


def problems_of(file):
    return " ".join(problem.for_terminal for problem in takeoff_of(file).problems)


def test_a_bc3_keeps_its_chapters_codes_texts_and_measurements():
    takeoff = takeoff_of(ARCHITECT)
    first = takeoff.lines[0]
    assert [line.codigo for line in takeoff.lines] == CODES
    assert [(each.codigo, each.label) for each in takeoff.lines[-1].apartado.path] == [
        ("02", "Acabados"),
        ("02.2", "Cocina"),
    ]
    assert (first.cantidad, first.unidad, first.texto) == (
        Decimal("12.345"),
        "m2",
        "Demolición de alicatado de azulejo.\nIncluso carga.",
    )
    assert first.mediciones == (
        Medicion("Baño", 2, Decimal("2.5"), None, Decimal("2.869")),
        Medicion("Puerta", -1, 1, None, 2),
    )
    assert (takeoff.title, takeoff.total, takeoff.stated_total) == ("Reforma de muestra", 243735, 243735)


def test_a_chapter_that_counts_three_times_triples_its_quantities():
    assert lines_of(ARCHITECT.replace(r"02.2#\1\1", r"02.2#\1\3"))[-1].cantidad == 30


def test_a_chapter_that_does_not_count_is_left_out_with_a_note():
    takeoff = takeoff_of(ARCHITECT.replace(r"02.2#\1\1", r"02.2#\1\0"))
    assert (len(takeoff.lines), "«Cocina»" in str(takeoff.notes[0])) == (5, True)


def test_a_partida_listed_twice_in_a_chapter_has_each_its_own_measurement():
    file = r"~C|R##||Obra|~D|R|A\\\A\\\|~C|A|m2|Solado|~M|R\A|1\|4|\Baño\4\\\\|~M|R\A|2\|9|\Cocina\9\\\\|"
    assert [(line.cantidad, line.mediciones[0].comentario) for line in lines_of(file)] == [(4, "Baño"), (9, "Cocina")]


def test_a_percentage_in_a_chapter_is_a_line_of_what_it_comes_to():
    file = r"~C|R##||Obra|~D|R|A\1\10\%SS\1\0.02\|~C|A|m2|Solado|20|~C|%SS|%|Seguridad|2|"
    assert takeoff_of(file).total == 20400


@needs_outside
@pytest.mark.parametrize(
    ("name", "total"), [("arquimedes2002_ejemplo", 110_800_87), ("presto20_alqueria", 9_073_347_13)]
)
def test_real_budgets_come_back_to_their_totals(name, total):
    assert takeoff_of((OUTSIDE / "bc3" / f"{name}.bc3").read_bytes()).total == total


TWO = [("Picado de alicatado", "12.345", "m2", 0), ("Puerta de paso", "3", "ud", 0)]
UNPRICED = {
    "plain": "Descripción;Ud;Cantidad\nPicado de alicatado;m2;12,345\nPuerta de paso;ud;3",
    "commas and points": "Descripción,Ud,Cantidad\nPicado de alicatado,m2,12.345\nPuerta de paso,ud,3",
    "blind": "Nº;Ud;Concepto;Medición;Precio;Importe\n1;M2;Picado de alicatado;12,345;;0,00\n2;u;Puerta de paso;3;0;",
    "total as the quantity": "Partida;Unidad;Total\nPicado de alicatado;m2;12,345\nPuerta de paso;ud;3",
    "units in the quantity": "Trabajo;Cantidad\nPicado de alicatado;12,345 m²\nPuerta de paso;3 uds",
    "uds as the quantity": "Uds;Ud;Concepto\n12,345;m2;Picado de alicatado\n3;ud;Puerta de paso",
    "a workbook": xlsx(
        A=[["Obra"], ["Resumen", "Ud", "CanPres"], ["Picado de alicatado", "m2", 12.345], ["Puerta de paso", "ud", 3]]
    ),
    "pasted cells": "1.1\tm2\tPicado de alicatado\t12,345\n1.2\tud\tPuerta de paso\t3\n",
    "pasted, quantity first": "12,345\tm2\tPicado de alicatado\n3\tud\tPuerta de paso",
    "pasted, with a title": "DEMOLICIONES\t\t\nPicado de alicatado\t12,345\tm2\nPuerta de paso\t3\tud",
    "a message": "- 12,345 m2 de picado de alicatado\n- 3 puerta de paso",
    "a list": "Picado de alicatado: 12,345 m²\nPuerta de paso, 3 uds.",
    "copied from a PDF": "01.01 m2 Picado de alicatado 12,345\n01.02 ud Puerta de paso 3,00",
}


@pytest.mark.parametrize("file", UNPRICED.values(), ids=UNPRICED)
def test_measurements_read_the_same_however_they_are_laid_out(file):
    assert brief(file) == TWO
    assert all(line.por_valorar for line in lines_of(file))


@pytest.mark.parametrize(
    "file",
    [
        "Concepto;Ud;Cantidad;Precio;Importe\nSolado;m2;8;12,50;100,00\nTotal;;;;100,00\nIVA 21 %;;;;21,00",
        "Concepto;Ud;Cantidad;Importe\nSolado;m2;8;100,00",
        "Precios con el 10 % de IVA incluido\nConcepto;Ud;Cantidad;Precio\nSolado;m2;8;13,75",
        "Solado\tm2\t8\t12,50\t100,00",
        "8 m2 de solado a 12,50 €",
    ],
)
def test_a_files_own_prices_are_kept(file):
    assert brief(file) == [("Solado", "8", "m2", 1250)]


MEASURED = {
    "summed below": """Código;Ud;Descripción;Uds;Largo;Ancho;Cantidad;Precio;Importe
01;;Derribos;;;;;;
01.01;m2;Picado;;;;;;
;;Con medios manuales y carga.;;;;;;
;;Baño;2;2,5;2,4;12;;
;;Puerta;-1;1;2;-2;;
;;;;;;10;12,50;125,00
;;Total capítulo 01;;;;;;125,00""",
    "summed above": """Código;Nat;Ud;Resumen;Comentario;N;Longitud;Anchura;Altura;Cantidad;CanPres;Pres;ImpPres
01;Capítulo;;Derribos;;;;;;;1;125,00;125,00
01.01;Partida;m2;Picado;;;;;;;10,00;12,50;125,00
;;;Con medios manuales y carga.;;;;;;;;;
;;;;Baño;2;2,5;2,4;0;12;;;
;;;;Puerta;-1;1;2;0;-2;;;
;;;;Total 01.01;;;;;;10,00;12,50;125,00
;;;;Total 01;;;;;;1;125,00;125,00""",
    "headed anew": """Código;Ud;Resumen;;;;Cantidad;Precio;Importe
Capítulo 01: Derribos;;;;;;;;
01.01;m2;Picado;;;;10;12,50;125,00
;;Con medios manuales y carga.;;;;;;
;;;Uds.;Largo;Ancho;Alto;Parcial;Subtotal
;;Baño;2;2,5;2,4;;12;
;;Puerta;-1;1;2;;-2;10""",
    "never summed": """Código;Ud;Descripción;Uds;Largo;Ancho;Precio
01;;Derribos;;;;
01.01;m2;Picado;;;;12,50
;;Con medios manuales y carga.;;;;
;;Baño;2;2,5;2,4;
;;Puerta;-1;1;2;""",
}


@pytest.mark.parametrize("file", MEASURED.values(), ids=MEASURED)
def test_a_partida_gathers_its_text_and_its_measurement_lines(file):
    (line,) = lines_of(file)
    assert (line.codigo, line.label, line.cantidad, line.precio_unitario) == ("01.01", "Picado", 10, 1250)
    assert (line.apartado.codigo, line.apartado.label, line.texto) == ("01", "Derribos", "Con medios manuales y carga.")
    assert [(each.comentario, each.parcial) for each in line.mediciones] == [("Baño", 12), ("Puerta", -2)]


def test_amounts_with_no_quantities_are_lump_sums():
    file = "Nº;Concepto;Importe\n1;DERRIBOS;950\n1.1;Picado;600\n1.2;Retirada;350\n;TOTAL;950"
    assert brief(file) == [("Picado", "1", "pa", 60000), ("Retirada", "1", "pa", 35000)]


def test_rows_under_a_partida_are_its_measurements_only_if_they_can_be():
    header = "Concepto;Ud;Cantidad\n"
    assert brief(f"{header}Solado;m2;\nBaño;;4\nCocina;;9") == [("Solado", "13", "m2", 0)]
    assert brief(f"{header}Solado;m2;13\nBaño;;4\nCocina;;9") == [("Solado", "13", "m2", 0)]
    assert brief(f"{header}Solado;m2;13\nContenedor;;2") == [("Solado", "13", "m2", 0), ("Contenedor", "2", "ud", 0)]


@pytest.mark.parametrize(
    "file",
    [
        "Concepto;Ud;Cantidad\nBaño;;\nSolado;m2;4\nCocina;;\nSolado;m2;9\nPintura;m2;20",
        "Capítulo;Concepto;Ud;Cantidad\nBaño;Solado;m2;4\nCocina;Solado;m2;9\n;Pintura;m2;20",
        xlsx(
            Baño=[["Concepto", "Ud", "Cantidad"], ["Solado", "m2", 4]],
            Cocina=[["Concepto", "Ud", "Cantidad"], ["Solado", "m2", 9], ["Pintura", "m2", 20]],
        ),
        "Baño\nSolado 4 m2\nCocina\nSolado 9 m2\nPintura 20 m2",
    ],
)
def test_chapters_are_rows_a_column_or_sheets(file):
    assert [line.apartado.label for line in lines_of(file)] == ["Baño", "Cocina", "Cocina"]


def test_nothing_is_left_out_or_assumed_in_silence():
    notes = takeoff_of("Concepto;Ud;Cantidad\nAyudas;pa;\nContenedor;;2\nA;m2;1\nLimpieza final;;").notes
    assert "«Limpieza final»" in str(notes[-1])
    assert "no tiene cantidad: se pone 1" in str(takeoff_of("Concepto;Ud;Cantidad\nAyudas;pa;").notes[0])


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Concepto;Ud;Cantidad\nSolado;m2;1.240", "--decimal-mark"),
        ("Concepto;Ud;Cantidad\nSolado;m2;unos 20", "Fila 2: en la columna cantidad, «unos 20» no es un número"),
        ("Concepto;Ud;Precio\nSolado;m2;20", "--column cantidad="),
        ("Concepto;Ud;Cantidad\n" + "Solado;m2;2\n" * 5001, "5.000 partidas"),
        ("~V|\n~C|A|m2|Solado|20|", "Si es una tarifa"),
        ("".join(rf"~C|c{n}#||C|~D|c{n}|c{n + 1}\1\1\|" for n in range(30)), "12 niveles"),
        ("".join(rf"~C|c{n}#||C|~D|c{n}|" + rf"c{n + 1}\1\1\ " * 9 + "|" for n in range(11)), "5.000 partidas"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_with_the_cause(file, cause):
    assert cause in problems_of(file)


@given(
    st.sampled_from([ARCHITECT, *MEASURED.values(), UNPRICED["pasted cells"], UNPRICED["a list"]]),
    st.lists(st.tuples(st.integers(0, 700), st.text("~|\\#%-.,9e;\t\n ", max_size=3)), max_size=8),
)
def test_a_damaged_file_gives_lines_or_a_reason(file, edits):
    for position, text in edits:
        file = file[: position % len(file)] + text + file[position % len(file) + 1 :]
    takeoff = takeoff_of(file)
    assert takeoff.lines or takeoff.problems
