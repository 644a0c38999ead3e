import sys

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from plano.firms.models import Firm


def ensure_set_up() -> None:
    """Sets up an empty database, for a first command. A database that holds anything is left to the operator."""
    if not connection.introspection.table_names():
        print(import_string(settings.PLANO_INSTALLER)(), file=sys.stderr)


def firm_named(slug: str) -> Firm:
    """The firm that a command's `--firm` names."""
    ensure_set_up()
    try:
        return Firm.objects.get(slug=slug)
    except Firm.DoesNotExist:
        raise CommandError(f"No existe la empresa «{slug}». `setup` crea la empresa «demo».") from None
    except DatabaseError as error:
        raise CommandError(f"La base de datos no está lista ({error}). Ejecuta antes `setup`.") from None
