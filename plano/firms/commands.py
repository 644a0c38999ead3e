from django.core.management.base import CommandError
from django.db import DatabaseError

from plano.firms.models import Firm


def firm_named(slug: str) -> Firm:
    """The firm that a command's `--firm` names."""
    try:
        return Firm.objects.get(slug=slug)
    except Firm.DoesNotExist:
        raise CommandError(f"No existe la empresa «{slug}». `setup` crea la empresa «demo».") from None
    except DatabaseError as error:
        raise CommandError(f"La base de datos no está lista ({error}). Ejecuta antes `setup`.") from None
