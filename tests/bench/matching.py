"""Matching ten times the lines against 50,000 items takes at most 12 times as long, and under 500 MB."""

import random
import resource
import sys
import time
from statistics import median

from django.db import connection
from django_scopes import scope

from panel.takeoffs.valuation import Valuer
from plano.catalog.book import prices_changed
from plano.catalog.models import CatalogItem
from plano.firms.models import Firm
from tests.takeoffs.files import lines_of

ITEMS, SIZES, ROUNDS = 50_000, (100, 1_000), 3
# Few words and only two units, so that each line has thousands of items to be told from.
WORKS = ["Alicatado", "Solado", "Tabique", "Falso techo", "Puerta", "Ventana", "Demolición de tabique", "Armario"]
MATERIALS = ["gres", "mármol", "roble", "pino", "aluminio", "acero", "yeso", "ladrillo", "vidrio", "granito"]
FINISHES = ["pulido", "lacado", "rústico", "hidrófugo", "acústico", "reforzado", "rectificado", "satinado"]


def wording(draw):
    size = f"{draw.randrange(10, 130, 5)}x{draw.randrange(10, 130, 5)}"
    work = draw.randrange(len(WORKS))
    return f"{WORKS[work]} de {draw.choice(MATERIALS)} {draw.choice(FINISHES)} {size}", "m2" if work % 2 else "ud"


def matched(firm, lines):
    """Processor seconds to price the sure lines and find candidates for all the others, and how many were sure."""
    start, valuer = time.process_time(), Valuer(firm, lines)
    doubtful = [line for line in lines if not valuer.sure(line)]
    assert all(map(valuer.candidates, doubtful))
    return time.process_time() - start, len(lines) - len(doubtful)


def compare(firm, files):
    first, then = {size: [] for size in SIZES}, {size: [] for size in SIZES}
    for _ in range(ROUNDS):
        for size, lines in files.items():
            prices_changed(firm.pk)
            seconds, sure = matched(firm, lines)
            first[size].append(seconds)
            then[size].append(matched(firm, lines)[0])
    for label, times in {"After a change of prices": first, "With the catalog indexed": then}.items():
        small, large = (median(times[size]) for size in SIZES)
        print(f"{label}: 100 lines {small:.2f} s, 1,000 lines {large:.2f} s, ratio {large / small:.1f} (at most 12)")
    print(f"Sure: {sure} of 1,000. The rest got candidates.")


def main():
    name, draw = connection.settings_dict["NAME"], random.Random(1)
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        firm = Firm.objects.create(name="Bench", slug="bench")
        with scope(firm=firm):
            names = (wording(draw) for _ in range(ITEMS))
            items = (
                CatalogItem(firm=firm, codigo=f"R-{n}", nombre=label, unidad=unit, precio=1000 + n, fitted=True)
                for n, (label, unit) in enumerate(names)
            )
            CatalogItem.objects.bulk_create(items, 500)
            rows = {size: "".join("{};{};1\n".format(*wording(draw)) for _ in range(size)) for size in SIZES}
            compare(firm, {size: lines_of(f"Concepto;Ud;Cantidad\n{text}") for size, text in rows.items()})
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory of this process, which also builds the catalog: {peak:.0f} MB (under 500)")
