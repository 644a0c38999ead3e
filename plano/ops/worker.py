import logging
import signal
import time

from django.conf import settings
from django.db import Error, close_old_connections, connection

from plano.ops.jobs import recover_abandoned, run_next
from plano.ops.schedule import queue_due_chores

logger = logging.getLogger(__name__)
IDLE_SECONDS = 0.5


def work(*, until_idle: bool = False) -> None:
    """Runs jobs and chores. SIGTERM and Ctrl-C let the job in hand finish."""
    stop_signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, frame: stop_signals.append(received))
    next_round = time.monotonic()
    while not stop_signals:
        close_old_connections()
        try:
            if time.monotonic() >= next_round:
                next_round = time.monotonic() + settings.PLANO_JOB_LEASE / 2
                recover_abandoned()
                queue_due_chores()
            if run_next():
                continue
        except Error:
            if until_idle:
                raise
            logger.exception("The database does not answer; the worker will try again")
            connection.close()
            time.sleep(10 * IDLE_SECONDS)
        if until_idle:
            return
        time.sleep(IDLE_SECONDS)
