"""Logs say where something failed, never with what: URLs hold tokens, and exception messages quote people."""

import logging
import traceback
from copy import copy
from typing import Any

OUR_PACKAGES = ("plano", "interpretation", "voice", "panel")
ERROR_CODES = ("errno", "sqlstate", "sqlite_errorname", "smtp_code")
# gunicorn follows these words with the client's address or with the request itself.
QUOTING_THE_REQUEST = ("Invalid request", "Error handling request")


def silent_traceback(error: BaseException) -> str:
    """The frames, types and error codes of an exception and of its causes, without their messages."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    return "\nwhich led to:\n".join(map(_described, reversed(chain)))


def _described(error: BaseException) -> str:
    codes = "".join(f" {name}={code}" for name in ERROR_CODES if (code := getattr(error, name, None)))
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{frames}{type(error).__module__}.{type(error).__qualname__}{codes}"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        shown = copy(record)
        shown.msg, shown.args, shown.exc_text = _message(record), None, None
        return super().format(shown)

    def formatException(self, ei: Any) -> str:
        return silent_traceback(ei[1]) if ei[1] else ""


def _message(record: logging.LogRecord) -> str:
    if request := getattr(record, "request", None):
        match = getattr(request, "resolver_match", None)
        route = f"/{match.route}" if match else "(no route)"
        return f"{getattr(record, 'status_code', '-')} {getattr(request, 'method', '-')} {route}"
    package = record.name.partition(".")[0]
    if package == "gunicorn":
        return next((words for words in QUOTING_THE_REQUEST if str(record.msg).startswith(words)), record.getMessage())
    # There is no telling what a library passes as arguments, so only its template is shown.
    return record.getMessage() if package in OUR_PACKAGES else str(record.msg)
