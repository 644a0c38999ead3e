from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from panel.warmup import warm_up
from plano.ops.readiness import require_current_schema
from plano.ops.server import THREADS, WORKERS, Server, listen


class Command(BaseCommand):
    help = "Sirve Plano con gunicorn. Los trabajos en cola necesitan además `worker`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="Por defecto, solo este equipo.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=WORKERS, help="Procesos; uno por núcleo es buena medida.")
        parser.add_argument("--threads", type=int, default=THREADS, help="Peticiones a la vez en cada proceso.")

    def handle(self, *args: Any, host: str, port: int, workers: int, threads: int, **options: Any) -> None:
        if min(workers, threads) < 1:
            raise CommandError("--workers y --threads deben ser 1 o más.")
        listener = listen(host, port)
        require_current_schema()
        warm_up()
        self.stdout.write(f"Plano escucha en {host}:{port}. Su dirección pública es {settings.PLANO_URL}.")
        self.stdout.flush()
        Server(listener, workers, threads).run()
