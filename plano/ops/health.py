"""Whether Plano could take a lead now: a database that only answers reads is not enough."""

import shutil
import tempfile

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from plano.ops.models import Tally

LEAST_FREE_MB = 50


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    fault = _disk_fault() or _database_fault()
    return HttpResponse(fault or "ok", status=503 if fault else 200, content_type="text/plain; charset=utf-8")


def _disk_fault() -> str:
    try:
        if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_MB * 2**20:
            return f"Quedan menos de {LEAST_FREE_MB} MB en el disco de los datos."
        # A quota, a read-only mount or a lack of inodes leaves space that cannot be used.
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as probe:
            probe.write(b"ok")
    except OSError:
        return "No se puede escribir en la carpeta de datos."
    return ""


def _database_fault() -> str:
    try:
        # A real table, so that an empty or unreadable database does not pass.
        Tally.objects.exists()
    except Error:
        return "La base de datos no responde."
    # SQLite writes to the disk just tried, and a write here would wait out any import.
    if connection.vendor != "sqlite":
        try:
            Tally.objects.update_or_create(key="health", defaults={"used": 0, "ends_at": 0})
        except Error:
            return "La base de datos no admite escrituras."
    return ""
