import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django_scopes import scope

from plano.catalog.imports.arguments import add_file_options, file_options, percent
from plano.catalog.imports.changes import Answers, Fitting, Preview, apply_import, preview_import
from plano.catalog.imports.columns import FIELDS
from plano.catalog.imports.files import bytes_at
from plano.catalog.imports.reader import read
from plano.catalog.imports.reading import USUAL_MATERIAL_SHARE, Options, PriceFile, Problem, Unreadable
from plano.firms.commands import firm_named


class Command(BaseCommand):
    help = "Importa una lista de precios en CSV, XLSX, XLS, ODS o BC3: entera o, si algo falla, nada."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--firm", default="demo")
        parser.add_argument("--dry-run", action="store_true", help="muestra el resultado sin guardar nada")
        add_file_options(parser, FIELDS)
        parser.add_argument(
            "--same-code", choices=["add", "replace"], help="qué hacer con un código que ya es de otro artículo"
        )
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
        reading = _read(options["file"], file_options(options))
        fitting = Fitting(fitted=False) if options["supply_only"] else None
        if options["fitted"] is not None:
            fitting = Fitting(fitted=True, material_share=round(options["fitted"]))
        answers = Answers(fitting, {"add": False, "replace": True}.get(options["same_code"]))
        with scope(firm=firm):
            if options["dry_run"]:
                preview = preview_import(firm, reading, answers)
            else:
                preview = apply_import(firm, reading, answers, source=options["file"].name, user=None)
        errors = preview.problems or ([] if options["dry_run"] else preview.questions)
        report = {"items": [], "errors": [e.for_terminal for e in errors]} if errors else _report(reading, preview)
        self.stdout.write(json.dumps(report, ensure_ascii=sys.stdout.encoding != "utf-8"))
        if errors:
            sys.exit(1)


def _read(path: Path, options: Options) -> PriceFile:
    try:
        return read(bytes_at(path), options)
    except Unreadable as error:
        return PriceFile(problems=[Problem(str(error))])


def _report(reading: PriceFile, preview: Preview) -> dict[str, Any]:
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
        "questions": [question.for_terminal for question in preview.questions],
        "notes": list(map(str, preview.notes)),
    }
