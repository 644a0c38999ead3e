"""The entry point behind both `manage.py` and the installed `plano` command."""

import os
import select
import signal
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
    try:
        try:
            execute_from_command_line()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:
        if not _nobody_reads_the_output():
            raise
        # As `plano interpret | head` expects. Python would flush again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)


def _nobody_reads_the_output() -> bool:
    """Tells a closed standard output from a connection that broke, which is a fault to report."""
    output = select.poll()
    output.register(sys.stdout, select.POLLERR | select.POLLHUP)
    return bool(output.poll(0))
