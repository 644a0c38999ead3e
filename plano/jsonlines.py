"""The base of the commands that answer each line of JSON with a line of JSON."""

import json
import sys
from argparse import ArgumentParser, FileType
from typing import Any

from django.core.management.base import BaseCommand

MAX_LINE_BYTES = 1_000_000


class BadLine(Exception):
    """This line cannot be answered; the message tells the caller why."""


def parse_line(line: bytes) -> Any:
    if len(line) > MAX_LINE_BYTES:
        raise BadLine(f"La línea pasa de {MAX_LINE_BYTES} bytes.")
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BadLine(f"La línea no es JSON válido en UTF-8: {error}") from error


class JsonLinesCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=FileType("rb"), help="JSON Lines; por defecto, la entrada estándar")

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for line in options["file"] or sys.stdin.buffer:
            if not line.strip():
                continue
            try:
                answer = self.answer(parse_line(line), options)
            except BadLine as error:
                answer, failed = {"error": str(error)}, True
            # JSON may carry a lone surrogate, which UTF-8 cannot: it goes back out as its escape.
            self.stdout.write(json.dumps(answer, ensure_ascii=False).encode(errors="backslashreplace").decode())
            self.stdout.flush()
        if failed:
            sys.exit(1)
