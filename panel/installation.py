from django.conf import settings
from django.core.management import call_command

from interpretation.lexicon.editors import create_editors_group
from interpretation.lexicon.store import load_starter_entries
from interpretation.text.word_list import word_list
from plano.catalog.starter import copy_starter_prices
from plano.firms.models import Firm
from plano.ops.readiness import require_database

DEMO = "demo"


def install() -> None:
    """Brings the database and the starter data up to this release. Safe to repeat, and never overwrites an edit."""
    require_database()
    call_command("migrate", verbosity=0, interactive=False)
    load_starter_entries()
    create_editors_group()
    for firm in Firm.objects.all():
        copy_starter_prices(firm)
    # Built now, so that the first request or command does not wait for it.
    word_list()


def set_up(*, with_demo: bool = True) -> str:
    """Installs, creates a firm to try if there is none, and returns what to tell the operator."""
    install()
    if with_demo and not Firm.objects.exists():
        demo_firm()
    return f"Plano está listo. Su carpeta de datos es {settings.DATA_DIR}."


def demo_firm() -> Firm:
    return Firm.objects.get_or_create(slug=DEMO, defaults={"name": "Reformas de Ejemplo"})[0]
