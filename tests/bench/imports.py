"""Importing ten times the rows takes at most 12 times as long, and under 500 MB."""

import gc
import os
import resource
import sys
from itertools import count
from statistics import median

from django.db import connection
from django_scopes import scope

from plano.catalog.imports.changes import Answers, Fitting, apply_import
from plano.catalog.imports.reader import read
from plano.firms.models import Firm
from tests.imports.files import HEADER, ROWS, xlsx

SIZES = 5_000, 50_000
ROUNDS = 3
_slugs = (f"bench-{number}" for number in count())


def price_list(size, rise=0):
    templates = (ROWS[number % len(ROWS)] for number in range(size))
    return [HEADER] + [[f"R-{n}", f"{row[1]} {n}", *row[2:5], n % 900 + rise + 1.25] for n, row in enumerate(templates)]


def as_csv(rows):
    return "\n".join(";".join(str(cell).replace(".", ",") for cell in row) for row in rows).encode("cp1252")


def cpu_seconds_to_import(firm, data, size):
    """Processor time, with that of the child which opens workbooks: a busy machine stretches the clock unevenly."""
    gc.collect()
    start = sum(os.times()[:4])
    with scope(firm=firm):
        preview = apply_import(firm, read(data), Answers(Fitting(fitted=False)), source="bench", user=None)
    assert len(preview.new) + len(preview.changed) == size
    return sum(os.times()[:4]) - start


def compare(label, firms, write):
    files = {size: write(size) for size in SIZES}
    rounds = [[cpu_seconds_to_import(firms[size][turn], files[size], size) for size in SIZES] for turn in range(ROUNDS)]
    small, large = map(median, zip(*rounds, strict=True))
    print(f"{label}: 5,000 rows {small:.2f} s, 50,000 rows {large:.2f} s, ratio {large / small:.1f} (at most 12)")


def new_firms():
    return {size: [Firm.objects.create(name="Bench", slug=next(_slugs)) for _ in range(ROUNDS)] for size in SIZES}


def main():
    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        firms = new_firms()
        compare("CSV, new items", firms, lambda size: as_csv(price_list(size)))
        compare("CSV, every price changed", firms, lambda size: as_csv(price_list(size, rise=1)))
        compare("XLSX, new items", new_firms(), lambda size: xlsx(Precios=price_list(size)))
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory of this process, which also builds the files: {peak:.0f} MB (under 500)")
