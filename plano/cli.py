"""The entry point behind both `manage.py` and the installed `plano` command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    try:
        # Left to Django, a bad setting would be reported as an unknown command.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "plano.settings"))
    except (ImproperlyConfigured, ValueError, OSError) as error:
        sys.exit(f"La configuración no es válida. {error}")
    execute_from_command_line()
