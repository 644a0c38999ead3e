import sys
from argparse import ArgumentParser, FileType
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from interpretation.portal import services
from interpretation.portal.evaluation import evaluate
from plano.firms.commands import ensure_set_up
from plano.lib.jsonlines import write_json


class Command(BaseCommand):
    help = "Puntúa el intérprete configurado contra resultados de referencia, por intención y por parámetro."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=FileType("rb"), help="JSON Lines, una referencia por línea; - es la entrada")
        parser.add_argument("--served", action="store_true", help="puntúa lo que recibe el portal, tras la guardia")

    def handle(self, *args: Any, **options: Any) -> None:
        ensure_set_up()
        try:
            report = evaluate(options["file"], services.property_lexicon(), served=options["served"])
        except services.NotSetUp as refusal:
            raise CommandError(str(refusal)) from refusal
        if not report["cases"] and not report["errors"]:
            raise CommandError("El archivo no tiene ninguna referencia.")
        write_json(self.stdout, report, indent=2)
        if report["errors"]:
            sys.exit(1)
