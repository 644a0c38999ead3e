import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django_scopes import scope

from plano.catalog.imports.changes import USUAL_MATERIAL_SHARE, Fitting, Preview, apply_import, preview_import
from plano.catalog.imports.columns import FIELDS
from plano.catalog.imports.reader import read
from plano.catalog.imports.reading import MAX_BYTES, Options, Problem, Reading
from plano.firms.commands import firm_named


def column(text: str) -> tuple[str, str]:
    field, _, name = text.partition("=")
    if field not in FIELDS or not name:
        raise ArgumentTypeError(f"escribe CAMPO=COLUMNA, con uno de estos campos: {', '.join(FIELDS)}")
    return field, name


def percent(text: str) -> int:
    if not 0 <= int(text) <= 100:
        raise ArgumentTypeError("el porcentaje va de 0 a 100")
    return int(text)


class Command(BaseCommand):
    help = "Importa una lista de precios en CSV, XLSX, XLS, ODS o BC3: entera o, si algo falla, nada."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--firm", default="demo")
        parser.add_argument("--dry-run", action="store_true", help="muestra el resultado sin guardar nada")
        parser.add_argument(
            "--column", type=column, action="append", default=[], help="por su título o su letra: precio=PVP, nombre=B"
        )
        parser.add_argument("--sheet", default="", help="lee solo esta hoja")
        parser.add_argument("--decimal-mark", choices=[",", "."], default="", help="decide qué significa 1.240")
        fitting = parser.add_mutually_exclusive_group()
        fitting.add_argument("--supply-only", action="store_true", help="los precios no incluyen la colocación")
        fitting.add_argument(
            "--fitted",
            type=percent,
            nargs="?",
            const=USUAL_MATERIAL_SHARE,
            metavar="MATERIALES",
            help=f"los precios incluyen la colocación, con este porcentaje de materiales ({USUAL_MATERIAL_SHARE})",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        firm = firm_named(options["firm"])
        reading = _read(options["file"], Options(dict(options["column"]), options["sheet"], options["decimal_mark"]))
        fitting = Fitting(fitted=False) if options["supply_only"] else None
        if options["fitted"] is not None:
            fitting = Fitting(fitted=True, material_share=options["fitted"])
        with scope(firm=firm):
            if options["dry_run"]:
                preview = preview_import(firm, reading, fitting)
            else:
                preview = apply_import(firm, reading, fitting, source=options["file"].name, user=None)
        self.stdout.write(json.dumps(_report(reading, preview), ensure_ascii=sys.stdout.encoding != "utf-8"))
        if preview.problems:
            sys.exit(1)


def _read(path: Path, options: Options) -> Reading:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        return Reading(problems=[Problem(f"No se puede abrir el archivo: {error.strerror}.")])
    return read(data, options)


def _report(reading: Reading, preview: Preview) -> dict[str, Any]:
    if preview.problems:
        return {"items": [], "errors": list(map(str, preview.problems))}
    totals = {"total": reading.total, "statedTotal": reading.stated_total}
    return {
        "items": [
            {"codigo": item.codigo, "nombre": item.nombre, "unidad": item.unidad, "precio": item.precio}
            for item in preview.items
        ],
        "errors": [],
        **{name: total for name, total in totals.items() if total is not None},
        "new": len(preview.new),
        "changed": len(preview.changed),
        "unchanged": preview.unchanged,
        "notes": list(map(str, preview.notes)),
    }
