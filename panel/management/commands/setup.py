from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from panel.installation import set_up


class Command(BaseCommand):
    help = "Migra la base de datos y carga los datos de partida; si no hay empresas, crea «demo». Se puede repetir."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-demo", action="store_true", help="No crea la empresa «demo».")

    def handle(self, *args: Any, no_demo: bool, **options: Any) -> None:
        self.stdout.write(set_up(with_demo=not no_demo))
