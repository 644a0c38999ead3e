"""PostgreSQL, with less spent on each request: on testing the connection, and on a query that all of them make."""

import select
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import Any

import psycopg
from django.db.backends.postgresql import base

TRUSTED_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    _tested_at = 0.0
    _prepared: set[bytes]

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self._prepared = set()

    def is_usable(self) -> bool:
        """A server that stops says so on the socket. One whose machine vanishes cannot, hence the periodic query."""
        if time.monotonic() < self._tested_at + TRUSTED_SECONDS and self._is_open_and_silent():
            return True
        self._tested_at = time.monotonic()
        return super().is_usable()

    def _is_open_and_silent(self) -> bool:
        if self.errors_occurred or self.connection is None or self.connection.closed:
            return False
        socket = select.poll()
        socket.register(self.connection, select.POLLIN)
        return not socket.poll(0)

    def texts(self, sql: str, parameter: str) -> list[Any]:
        """The values of a query with one parameter and one column of text.

        Prepared once and run by libpq, it costs this process and the server a fifth of what a cursor does. Whatever
        goes wrong is left to a cursor, which raises Django's own errors and works through any pooler.
        """
        self.close_if_health_check_failed()
        self.ensure_connection()
        if not self.in_atomic_block:
            with suppress(psycopg.Error):
                name, libpq = _name_of(sql), self.connection.pgconn
                if name not in self._prepared:
                    libpq.prepare(name, sql.replace("%s", "$1").encode())
                    self._prepared.add(name)
                result = libpq.exec_prepared(name, [parameter.encode()])
                if result.status == psycopg.pq.ExecStatus.TUPLES_OK:
                    return [(value := result.get_value(row, 0)) and value.decode() for row in range(result.ntuples)]
        with self.cursor() as cursor:
            cursor.execute(sql, [parameter])
            return [value for (value,) in cursor.fetchall()]


@cache
def _name_of(sql: str) -> bytes:
    return sha256(sql.encode()).hexdigest()[:32].encode()
