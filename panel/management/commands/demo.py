import os
from argparse import ArgumentParser
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from panel.demo import USERNAME, add_sample_leads, demo_password
from panel.installation import demo_firm, install
from panel.warmup import warm_up
from plano.ops.companions import companions
from plano.ops.server import Server, listen
from voice.call.speech.client import model_folder

HOST = "127.0.0.1"


class Command(BaseCommand):
    help = "Prepara Plano con solicitudes de ejemplo y lo sirve, con su worker, solo en este equipo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        listener = listen(HOST, port)
        url = settings.PLANO_URL = os.environ.setdefault("PLANO_URL", f"http://{HOST}:{port}").rstrip("/")
        install()
        firm, speaks = demo_firm(), find_spec("faster_whisper") and model_folder().is_dir()
        add_sample_leads(firm)
        with companions("worker", *(["speech"] if speaks else [])):
            warm_up()
            self.stdout.write(
                f"Formulario del cliente  {url}/r/{firm.slug}/\n"
                f"Panel del reformista    {url}/panel/\n"
                f"Buscador de inmuebles   {url}/probar/\n"
                f"Administración          {url}/admin/\n"
                f"API                     {url}/api/docs/\n\n"
                f"Usuario: {USERNAME}\n"
                f"Contraseña: {demo_password(firm) or 'la que pusiste'}\n\n"
                f"{'' if speaks else 'Las llamadas van por escrito; `make voice` instala la voz. '}Ctrl-C lo detiene."
            )
            self.stdout.flush()
            Server(listener, graceful_timeout=3).run()
