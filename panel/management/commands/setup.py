from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from panel.installation import demo_firm, install


class Command(BaseCommand):
    help = "Migra la base de datos y carga los datos de partida y la empresa «demo». Se puede repetir."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-demo", action="store_true", help="No crea la empresa «demo».")

    def handle(self, *args: Any, **options: Any) -> None:
        install()
        if not options["no_demo"]:
            demo_firm()
        self.stdout.write(f"Plano está listo. Sus datos están en {settings.DATA_DIR}.")
