import zlib
from argparse import ArgumentParser, FileType
from typing import IO, Any
from zipfile import BadZipFile

from django.core.management.base import BaseCommand, CommandError

from panel.installation import install
from plano.ops.readiness import require_database
from plano.ops.restore import NotRestorable, restore_backup


class Command(BaseCommand):
    help = "Carga una copia de `backup` en una instalación vacía, use la base de datos y el almacén que use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=FileType("rb"))

    def handle(self, *args: Any, file: IO[bytes], **options: Any) -> None:
        require_database()
        try:
            contents = restore_backup(file)
        except (BadZipFile, zlib.error) as error:
            raise CommandError(f"El archivo no es una copia de Plano, o está dañado ({error}).") from error
        except NotRestorable as error:
            raise CommandError(error) from error
        install()
        self.stdout.write(f"Restauradas {contents.rows} filas y {contents.files} archivos.")
