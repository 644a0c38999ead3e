"""The base of the commands that answer each line of JSON with a line of JSON."""

import io
import json
import sys
from argparse import ArgumentParser, FileType
from typing import Any

from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import DatabaseError

from plano.firms.commands import ensure_set_up

MAX_LINE_BYTES = 1_000_000


class BadLine(Exception):
    """This line cannot be answered; the message tells the caller why."""


class TooDeep(BadLine):
    """The line is nested past what the parser can follow."""


def parse_line(line: bytes) -> Any:
    if len(line) > MAX_LINE_BYTES:
        raise BadLine(f"La línea pasa de {MAX_LINE_BYTES} bytes.")
    try:
        return json.loads(line)
    except RecursionError as error:
        raise TooDeep("La línea tiene demasiados niveles de anidamiento.") from error
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, en el carácter {error.pos + 1}"
        raise BadLine(f"La línea no es JSON válido ({cause}). Cada línea lleva un objeto entero.") from error
    except ValueError as error:
        raise BadLine(f"La línea no es JSON válido en UTF-8: {error}") from error


def write_json(output: OutputWrapper, value: Any, indent: int | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # JSON may carry a lone surrogate, which UTF-8 cannot: it goes back out as its escape.
    output.write(json.dumps(value, ensure_ascii=False, indent=indent).encode(errors="backslashreplace").decode())
    output.flush()


class JsonLinesCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=FileType("rb"), help="JSON Lines; por defecto, la entrada estándar")

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        raise NotImplementedError

    def answer_line(self, line: bytes, options: dict[str, Any]) -> Any:
        return self.answer(parse_line(line), options)

    def handle(self, *args: Any, **options: Any) -> None:
        ensure_set_up()
        failed = False
        for line in options["file"] or sys.stdin.buffer:
            if not line.strip():
                continue
            try:
                answer = self.answer_line(line, options)
            except BadLine as error:
                answer, failed = {"error": str(error)}, True
            except DatabaseError as error:
                raise CommandError(f"La base de datos no responde ({error}). ¿Falta ejecutar `setup`?") from error
            write_json(self.stdout, answer)
        if failed:
            sys.exit(1)
