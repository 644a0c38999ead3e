import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE_SECONDS = 5


@contextmanager
def companions(*commands: str) -> Iterator[None]:
    """Runs other `plano` commands beside this one, and stops them when it ends, by Ctrl-C and SIGTERM too."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *received: sys.exit())
    parent = os.getpid()
    children = [subprocess.Popen([sys.executable, "-m", "plano", command]) for command in commands]
    try:
        yield
    finally:
        # A forked web worker leaves through here too.
        if os.getpid() == parent:
            _stop(children)


def _stop(children: list[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    for child in children:
        try:
            child.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
