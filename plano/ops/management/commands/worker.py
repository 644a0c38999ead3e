from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from plano.ops.readiness import require_current_schema
from plano.ops.worker import work


class Command(BaseCommand):
    help = "Ejecuta los trabajos en cola y las tareas periódicas. Puede haber varios a la vez."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--batch", action="store_true", help="Termina cuando no queda nada pendiente.")

    def handle(self, *args: Any, batch: bool, **options: Any) -> None:
        require_current_schema()
        work(until_idle=batch)
