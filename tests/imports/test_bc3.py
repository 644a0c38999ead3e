from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.imports.files import items_of, problems_of, reading_of
from tests.outside import OUTSIDE, needs_outside

BUDGET = r"""~V|Muestra|FIEBDC-3/2020|Muestra||ANSI|
~C|C1#||Suelos|||0|
~D|C1#|P1\1\10\|
~C|P1|M2.|Solado de baño|0||0|
~D|P1|mo\\0.5\mt\1\1.05\%MA\\0.02\|
~C|mo|h|Oficial 1ª|21.01||1|
~C|mt|m²|Baldosa|20||3|
~C|%MA|%|Medios auxiliares|99||0|
~C|OBRA##||Obra|300||0|
~D|OBRA##|C1\\\|
"""
# 10.505 rounds to 10.51; with 21.00 it is 31.51, and 2 % of that is 0.63.
ITEMS = [("P1", "Solado de baño", "m2", 3214), ("mo", "Oficial 1ª", "h", 2101), ("mt", "Baldosa", "m2", 2000)]


@pytest.mark.parametrize(
    "file",
    [
        BUDGET,
        BUDGET.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
        BUDGET.replace("ANSI", "").encode("cp850"),
        BUDGET.replace("ANSI", "850").encode("cp850"),
        BUDGET.replace("ANSI", "437").encode("cp437"),
        BUDGET.replace(r"P1\1\10\|", r"P1\\\|~M|C1#\P1|1\1\|4|\a\4\\\\|~N|C1#\P1|1\1\|6|\b\2\3\\\|"),
        BUDGET.replace(r"P1\1\10\|", r"P1\\\|~M|P1|||\a\4\\\\|~N|P1|||\b\2\3\\\|"),
        BUDGET.encode("utf-16"),
        BUDGET.replace("\\", " \n\\").replace("|\n", "\n|\n"),
        BUDGET.replace("\n", ""),
        BUDGET.replace(r"0.5\mt", "0.5\\|\n~Y|P1|mt"),
        BUDGET.replace(r"C1#|P1\1\10\|", r"C1#||P1\1\10\\|"),
        BUDGET.replace(r"P1\1\10\|", r"P1\\\|~M|C1#\P1|1\1\|10||"),
        BUDGET.replace("C1#", "C1"),
        BUDGET.replace("##", "#"),
        BUDGET.replace("~C|mt|", r"~C|mt\otro|").replace(r"\mt\1", r"\otro\1"),
        BUDGET.replace("Baldosa|20", r"|7") + r"~C|mt|||20\25\|~T|mt|Baldosa|",
        BUDGET.replace("~C|mt|", "~C|viejo|") + "~B|viejo|mt|",
    ],
)
def test_prices_and_total_come_from_the_leaves_however_the_file_is_written(file):
    assert items_of(file) == ITEMS
    assert (reading_of(file).total, reading_of(file).stated_total) == (32140, 30000)


def test_a_declared_code_page_is_believed_where_the_text_gives_no_hint():
    assert items_of("~V|||||850|\n~C|A|ud|Ñ º|5|".encode("cp850"))[0][1] == "Ñ º"


def test_a_file_of_measurements_is_called_a_bc3_with_no_prices():
    assert "es un BC3 sin precios" in problems_of(r"~V|~C|R##||Obra|~D|R|A\1\3\|~C|A|m2|Solado||")


def test_two_chapters_with_one_code_both_count_if_both_are_listed_and_are_named_if_not():
    chapters = r"~C|1#||Baño|~D|1#|A\1\1\|~C|1#||Cocina|~D|1#|A\1\2\|~C|A|m2|Solado|10|"
    assert reading_of(r"~C|R##||Obra|~D|R|1#\1\1\1#\1\1\|" + chapters).total == 3000
    assert "el código «1» se repite" in str(reading_of(r"~C|R##||Obra|~D|R|1#\1\1\|" + chapters).notes[0])


def test_ingredients_tell_fitted_from_supply():
    assert [(row.fitted, row.material_share) for row in reading_of(BUDGET).rows] == [
        (True, 65),
        (True, 0),
        (False, None),
    ]


def test_indirect_costs_go_on_partidas_and_not_on_their_ingredients():
    assert [item[3] for item in items_of(BUDGET + "~K||3|")] == [3310, 2101, 2000]


def test_the_file_says_how_many_decimals_each_step_keeps():
    # 10.505 + 21 + 0.63 is 32.135, kept whole through to the chapter.
    assert reading_of(BUDGET + r"~K|2\2\2\3\3\3\3\2\EUR\|").total == 32135


def test_a_percentage_applies_to_the_lines_that_share_its_prefix():
    assert items_of(BUDGET.replace("%MA", "mo%MA"))[0][3] == 1051 + 2100 + 21


def test_a_breakdown_that_is_cut_short_gives_way_to_the_stated_price():
    reading = reading_of(BUDGET.replace("~C|mt|", "~C|otro|").replace("baño|0|", "baño|40|"))
    assert reading.total == 40000
    assert "«P1» usa «mt», que no está en el archivo" in str(reading.notes[0])


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (r"~D|mt|P1\1\1\|", "hay un ciclo"),
        (r"~D|mt|mt\1\1\|", "mt → mt"),
        ("~C|x|ud|Cosa|1.240,75|", "Fila 11: en «x», «1.240,75» no es un número"),
        ("~C|x|ud|Cosa|NaN|", "no es un número"),
        ("~C|OBRA##|||1e999|", "demasiado grandes"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(more, cause):
    assert cause in problems_of(BUDGET + more)


def test_a_deep_and_shared_tree_is_worked_out_once():
    levels = "".join(rf"~C|n{n}|ud|Nivel|~D|n{n}|n{n + 1}\1\0.5\n{n + 1}\1\0.5\|" for n in range(3000))
    assert items_of(f"{levels}~C|n3000|ud|Hoja|8|")[0][3] == 800


amounts = st.decimals("0.01", 999, places=2)


@given(
    st.lists(st.tuples(amounts, st.lists(st.tuples(amounts, amounts), min_size=1, max_size=3)), min_size=1),
    st.randoms(),
)
def test_the_total_is_the_rounded_sum_in_any_order_of_records(partidas, random):
    def cents(amount):
        return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)

    records = ["~C|R##||Obra|", "~D|R|" + "".join(f"p{p}\\\\{size}\\" for p, (size, _) in enumerate(partidas)) + "|"]
    for p, (_, parts) in enumerate(partidas):
        lines = "".join(f"m{p}.{m}\\1\\{amount}\\" for m, (amount, _) in enumerate(parts))
        records += [f"~C|p{p}|ud|Partida|", f"~D|p{p}|{lines}|"]
        records += [f"~C|m{p}.{m}|ud|Material|{price}||3|" for m, (_, price) in enumerate(parts)]
    random.shuffle(records)
    total = sum(cents(size * sum(cents(amount * price) for amount, price in parts)) for size, parts in partidas)
    assert reading_of("~V|\n" + "\n".join(records)).total == total * 100


@given(st.lists(st.tuples(st.integers(0, len(BUDGET)), st.text("~|\\#%-.9eCDKYB\n", max_size=3)), max_size=6))
def test_a_damaged_file_gives_prices_or_a_reason(edits):
    file = BUDGET
    for position, text in edits:
        file = file[:position] + text + file[position + 1 :]
    reading = reading_of(file)
    assert reading.rows or reading.problems


@needs_outside
@pytest.mark.parametrize(
    ("name", "total", "word"),
    [
        ("arquimedes2002_ejemplo", 110_800_87, "Demolición"),
        ("presto20_alqueria", 9_073_347_13, "iluminació"),
        ("ppl_guadix", pytest.approx(1_567_175_719_00, abs=100), "tubería"),
        ("presto22_2020", None, "FORMACIÓN"),
        ("cype_generador_2016", None, "metálica"),
        ("tcq21_puebla_ee", None, "CABLE"),
    ],
)
def test_real_files_are_read(name, total, word):
    data = (OUTSIDE / "bc3" / f"{name}.bc3").read_bytes()
    assert any(word in item[1] for item in items_of(data))
    assert total is None or reading_of(data).total == total
