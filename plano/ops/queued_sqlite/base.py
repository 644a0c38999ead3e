"""SQLite, with its writers in a queue.

Left to itself, a writer that finds the database locked sleeps for longer and longer. Under load the lock then stands
free while they all sleep, and newcomers overtake one who has waited for seconds. The queue only orders them: it is
still SQLite's own lock that keeps the data safe.
"""

import fcntl
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")
_among_threads = threading.Lock()


@contextmanager
def _turn_to_write(database: str, seconds: float) -> Iterator[None]:
    """Waits for the turn to write.

    One thread of each process waits on a file, whose lock ends with its holder however that dies.
    """
    if not _among_threads.acquire(timeout=seconds):
        raise OperationalError("database is locked")
    try:
        with Path(f"{database}-turn").open("a") as among_processes:
            fcntl.flock(among_processes, fcntl.LOCK_EX)
            yield
    finally:
        _among_threads.release()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._turn = ExitStack()
        self.execute_wrappers.append(self._execute_in_turn)

    def _execute_in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.connection.in_transaction or not sql.lstrip().startswith(WRITES):
            return execute(sql, *args)
        self._turn.close()
        self._turn.enter_context(_turn_to_write(self.settings_dict["NAME"], self.settings_dict["OPTIONS"]["timeout"]))
        try:
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._turn.close()

    def commit(self) -> None:
        with self._turn:
            super().commit()

    def rollback(self) -> None:
        with self._turn:
            super().rollback()

    def close(self) -> None:
        with self._turn:
            super().close()
