"""Customers submit leads while the largest price list is imported. On SQLite they wait for it, and none is refused."""

import time
from concurrent.futures import ThreadPoolExecutor

from plano.catalog.imports.reading import MAX_ROWS
from tests.installation import LEADS, SUBMISSION, Visitor
from tests.stress.rig import Finding

PATIENCE = 30
ITEMS = "SELECT count(*) FROM catalog_catalogitem"
PRICED = "SELECT count(*) FROM quotes_quote WHERE priced_at IS NOT NULL"


def run(rig):
    with rig.installation() as site, ThreadPoolExecutor(1) as pool:
        count, before, port = rig.scaled(MAX_ROWS), site.value(ITEMS), site.serve()[1]
        rows = (f"A{number};Artículo {number};ud;{number % 900 + 1},50\n" for number in range(count))
        (price_list := site.folder / "tarifa.csv").write_text("codigo;nombre;unidad;precio\n" + "".join(rows), "utf-8")
        importing, statuses, waits = (
            pool.submit(site.run, "import_prices", price_list, "--firm=prueba", "--supply-only"),
            [],
            [],
        )
        while not importing.done():
            began = time.perf_counter()
            statuses.append(Visitor(port).post_json(LEADS, SUBMISSION).status)
            waits.append(time.perf_counter() - began)
            time.sleep(0.2)
        importing.result()
        imported, taken = site.value(ITEMS) - before, statuses.count(201)
        yield Finding(
            imported == count and taken == len(statuses) == site.value(PRICED) and max(waits) < PATIENCE,
            f"{imported:,} prices imported; meanwhile {taken} of {len(statuses)} leads taken and priced, "
            f"the slowest in {max(waits):.1f} s",
        )
