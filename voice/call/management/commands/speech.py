import fcntl
import os
from argparse import ArgumentParser
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from voice.call.speech.client import model_folder, socket_path
from voice.call.speech.server import SpeechServer

MOST_THREADS = 4


class Command(BaseCommand):
    help = "Transcribe las llamadas y los dictados de todos los procesos web. Con --install, prepara el modelo."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        spare_cores = min(max((os.cpu_count() or 1) - 1, 1), MOST_THREADS)
        parser.add_argument("--install", action="store_true", help="descarga y convierte PLANO_SPEECH_MODEL, y termina")
        parser.add_argument("--threads", type=int, default=spare_cores, help="por defecto deja un núcleo para la web")

    def handle(self, *args: Any, install: bool, threads: int, **options: Any) -> None:
        if not find_spec("faster_whisper"):
            raise CommandError("Falta el extra «voice»: instálalo con `make voice`.")
        if install:
            self._install()
        else:
            self._serve(threads)

    def _install(self) -> None:
        from voice.call.speech.convert import install_model

        source, folder = settings.PLANO_SPEECH_MODEL, model_folder()
        if not folder.is_dir():
            try:
                install_model(source, folder)
            except (OSError, KeyError, ValueError) as error:
                raise CommandError(f"No se ha podido preparar «{source}» como modelo Whisper: {error}") from error
        self.stdout.write(f"Modelo de voz listo en {folder}")

    def _serve(self, threads: int) -> None:
        if not model_folder().is_dir():
            raise CommandError("Falta el modelo de voz: prepáralo con `make voice` o `plano speech --install`.")
        with socket_path().with_suffix(".lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise CommandError("Ya hay un proceso de voz para esta carpeta de datos.") from None
            # numpy would otherwise spin a thread on every core for each small spectrogram.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            from voice.call.speech.recogniser import Recogniser

            recogniser = Recogniser(model_folder(), threads)
            try:
                server = SpeechServer(socket_path(), recogniser.transcribe)
            except OSError as error:
                raise CommandError(f"No se puede escuchar en {socket_path()}: {error}") from error
            with server, suppress(KeyboardInterrupt):
                self.stdout.write("La voz está lista.")
                self.stdout.flush()
                server.serve_forever()
