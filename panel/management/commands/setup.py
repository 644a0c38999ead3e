from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from panel.installation import demo_firm, install
from plano.firms.models import Firm


class Command(BaseCommand):
    help = "Migra la base de datos y carga los datos de partida; si no hay empresas, crea «demo». Se puede repetir."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-demo", action="store_true", help="No crea la empresa «demo».")

    def handle(self, *args: Any, no_demo: bool, **options: Any) -> None:
        install()
        if not no_demo and not Firm.objects.exists():
            demo_firm()
        self.stdout.write(f"Plano está listo. Su carpeta de datos es {settings.DATA_DIR}.")
