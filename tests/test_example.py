import json
import re
from io import StringIO

from django.core.management import call_command

from tests.installation import ROOT

PAGE = (ROOT / "docs/example.md").read_text("utf-8")


def printed_tables():
    tables = re.findall(r"^\|-.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    return [[[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in table.splitlines()] for table in tables]


def cells(row, keys):
    return [row[key] if isinstance(row[key], str) else json.dumps(row[key]) for key in keys.split()]


def test_the_worked_budget_is_what_quote_gives(firm, vocabulary, tmp_path):
    (tmp_path / "in").write_text(re.search(r"^\{.*\}$", PAGE, re.MULTILINE)[0], "utf-8")
    out = StringIO()
    call_command("quote", str(tmp_path / "in"), firm=firm.slug, stdout=out)
    answer = json.loads(out.getvalue())
    read, budget = answer["preferencias"], answer["presupuesto"]
    evidence, jobs, lines, sums = printed_tables()

    assert evidence == [cells(each | each["source"], "matched campo valor rule") for each in read["evidencias"]]
    assert jobs == [cells(job, "key cantidad unidad cantidadDicha") for job in read["actuaciones"]]
    assert lines == [
        cells(line | line["versionPrecio"], "actuacion label cantidad precioUnitario importe ref")
        for line in budget["partidas"]
    ]
    assert sums == [cells(budget | budget["impuesto"] | budget["rango"], "subtotal tipo importe total min max")]
    assert f"That budget is {budget['total'] / 100:.2f} €" in PAGE
