import os
import subprocess
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from panel.demo import USERNAME, add_sample_leads, demo_password
from panel.installation import demo_firm, install


class Command(BaseCommand):
    help = "Prepara Plano con solicitudes de ejemplo y lo sirve, con su worker, solo en este equipo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        install()
        firm, address = demo_firm(), f"127.0.0.1:{options['port']}"
        add_sample_leads(firm)
        url = os.environ.setdefault("PLANO_URL", f"http://{address}")
        self.stdout.write(
            f"Formulario del cliente  {url}/r/{firm.slug}/\n"
            f"Panel del reformista    {url}/panel/\n"
            f"Buscador de inmuebles   {url}/probar/\n"
            f"Administración          {url}/admin/\n"
            f"API                     {url}/api/docs/\n\n"
            f"Usuario: {USERNAME}\n"
            f"Contraseña: {demo_password(firm) or 'la que pusiste'}\n"
        )
        self.stdout.flush()
        with subprocess.Popen([sys.executable, "-m", "plano", "db_worker", "--verbosity=0"]) as worker:
            subprocess.run([sys.executable, "-m", "gunicorn", "plano.wsgi", f"--bind={address}", "--threads=8"])
            worker.terminate()
