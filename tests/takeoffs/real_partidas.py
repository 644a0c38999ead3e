"""How well wording is matched, on other people's budgets: `python -m tests.takeoffs.real_partidas [--tuning] [--show]`.

Half of a file's partidas become a firm's items, beside the starter prices and under other codes. The concept that a
line came from is then its only right item, and its neighbours in the file are the hardest wrong ones that there are.
"""

import os
import sys
from collections import Counter
from dataclasses import replace
from zlib import crc32

import django

from tests.outside import OUTSIDE

TUNING = "ppl_guadix", "tcq21_puebla_ee", "presto22_2020", "cype_generador_2016"
HELD_OUT = "arquimedes2002_ejemplo", "presto20_alqueria"


def trials(name):
    """Each line under its own summary, and under the opening of its description where that says it otherwise."""
    from plano.catalog.takeoffs.reader import read_takeoff
    from plano.catalog.takeoffs.takeoff import opening_of

    lines = {line.codigo: line for line in read_takeoff((OUTSIDE / "bc3" / f"{name}.bc3").read_bytes()).lines}
    listed = {code: line for code, line in lines.items() if crc32(code.encode()) % 2 and line.precio_unitario}
    summaries = [(code, replace(line, codigo="")) for code, line in lines.items()]
    reworded = [
        (code, replace(line, label=opening, texto=""))
        for code, line in summaries
        if (opening := opening_of(line.texto)) and opening.casefold().rstrip(".") != line.label.casefold().rstrip(".")
    ]
    return listed, {"summary": summaries, "reworded": reworded}


def score(name, show):
    from django_scopes import scope

    from panel.takeoffs.valuation import Valuer
    from plano.catalog.book import prices_changed
    from plano.catalog.models import CatalogItem
    from plano.firms.models import Firm

    listed, kinds = trials(name)
    firm, counts = Firm.objects.create(name=name, slug=name.replace("_", "-")), Counter()
    with scope(firm=firm):
        valuer = Valuer(firm, [line for _, line in kinds["summary"]])
        for line in valuer.lines:
            sure = valuer.sure(line)
            counts["starter prices alone", "sure" if sure else "candidates" if valuer.candidates(line) else "open"] += 1
            if show and sure:
                print(f"  {line.label} -> {sure[0].nombre}")
        CatalogItem.objects.bulk_create(
            CatalogItem(
                firm=firm, codigo=f"={code}", nombre=p.label, unidad=p.unidad, precio=p.precio_unitario, fitted=True
            )
            for code, p in listed.items()
        )
        prices_changed(firm.pk)
        for kind, lines in kinds.items():
            valuer = Valuer(firm, [line for _, line in lines])
            for code, line in lines:
                own, sure = f"articulo:={code}", valuer.sure(line)
                group = kind, "listed" if code in listed else "unlisted"
                offered = [choice.ref for choice in valuer.candidates(line)]
                outcome = ("sure, own" if sure[0].ref == own else "sure, other") if sure else None
                outcome = outcome or (
                    "own first" if offered[:1] == [own] else "own offered" if own in offered else "open"
                )
                counts[*group, outcome] += 1
                if show and outcome == "sure, other":
                    print(f"  {line.label} [{line.precio_unitario}] -> {sure[0].nombre} [{sure[0].precio}]")
    return counts


def main():
    from django.db import connection

    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    for name in TUNING if "--tuning" in sys.argv else HELD_OUT:
        print(name)
        for key, count in sorted(score(name, "--show" in sys.argv).items()):
            print(f"{count:6}  {', '.join(key)}")


if __name__ == "__main__":
    if not OUTSIDE.is_dir():
        sys.exit("../shared/outside is not beside this checkout.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
