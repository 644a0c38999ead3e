"""gunicorn, started from a process that has already loaded everything, so that its workers share that memory."""

import ctypes
import errno
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from gunicorn.app.base import BaseApplication

WORKERS, THREADS = 2, 8
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def listen(host: str, port: int) -> socket.socket:
    """Opens the server's socket. It comes before any slow start-up work, so that a busy port is refused at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = "ya lo usa otro programa" if getattr(error, "errno", None) == errno.EADDRINUSE else error
        raise CommandError(f"No se puede abrir el puerto {port} de {host}: {cause}. Elige otro con --port.") from None


def _return_large_blocks() -> None:
    """Has glibc give large blocks back to the system, or each thread would keep the memory of its largest photo."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        for threshold in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
            mallopt(threshold, 2**20)


class Server(BaseApplication):
    def __init__(self, listener: socket.socket, workers: int = WORKERS, threads: int = THREADS, **options: Any) -> None:
        self.options = options | {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "threads": threads,
            "worker_class": "gthread",
            "preload_app": True,
            "control_socket_disable": True,
            # Django alone decides which forwarded headers to believe.
            "forwarded_allow_ips": "",
            "logconfig_dict": settings.LOGGING,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from plano.wsgi import application

        connections.close_all()
        _return_large_blocks()
        return application
