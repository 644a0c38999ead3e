import zlib
from argparse import ArgumentParser, FileType
from typing import IO, Any
from zipfile import BadZipFile

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError
from django_scopes import scope

from interpretation.portal.models import ApiKey
from panel.installation import install
from panel.privacy.models import Erasure
from plano.firms.models import Firm
from plano.ops.readiness import require_database
from plano.ops.restore import NotRestorable, restore_backup
from plano.ops.sequences import issue_ids_after
from voice.leads.models import Lead
from voice.offers.numbering import skip_numbers_since


class Command(BaseCommand):
    help = "Carga una copia de `backup` en una instalación vacía, use la base de datos y el almacén que use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=FileType("rb"))
        parser.add_argument(
            "--nothing-lost",
            action="store_true",
            help="Plano estaba parado desde antes de la copia: los presupuestos siguen su numeración, sin salto.",
        )

    def handle(self, *args: Any, file: IO[bytes], nothing_lost: bool, **options: Any) -> None:
        require_database()
        try:
            contents = restore_backup(file, unless_any=[Firm, User, ApiKey])
        except (BadZipFile, zlib.error) as error:
            raise CommandError(f"El archivo no es una copia de Plano, o está dañado ({error}).") from error
        except NotRestorable as error:
            raise CommandError(error) from error
        install()
        # The first release's backups do not say which ids were issued, but each erasure names its leads.
        erased = Erasure._base_manager.values_list("leads", flat=True)
        issue_ids_after(Lead, max((pk for leads in erased for pk in leads), default=0))
        self.stdout.write(f"Restauradas {contents.rows} filas y {contents.files} archivos.")
        for firm in () if nothing_lost else Firm.objects.all():
            with scope(firm=firm):
                number = skip_numbers_since(firm, contents.made_at)
            self.stdout.write(
                f"{firm.name} sigue en el presupuesto {number}, para no repetir los enviados tras la copia."
            )
