from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from plano.lib.whole_file import whole_file
from plano.ops.backup import write_backup
from plano.ops.readiness import require_database


class Command(BaseCommand):
    help = "Guarda la base de datos y los archivos en un zip, sin detener Plano. La copia lleva datos personales."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        require_database()
        if not connection.introspection.table_names():
            raise CommandError("Esta base de datos está vacía: revisa PLANO_DATA_DIR y DATABASE_URL.")
        if file.exists():
            raise CommandError(f"{file} ya existe: elige otro nombre.")
        try:
            with whole_file(file) as output:
                contents = write_backup(output)
        except OSError as error:
            raise CommandError(f"No se ha podido escribir {file}: {error.strerror}") from error
        self.stdout.write(f"{file}: {contents.rows} filas y {contents.files} archivos.")
        if missing := contents.missing_files:
            raise CommandError(f"La copia está hecha, pero sin {len(missing)} archivos que faltan, como {missing[0]}.")
