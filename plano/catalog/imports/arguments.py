"""The options that settle a file's doubts in a terminal."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from plano.catalog.imports.reading import Options


def percent(text: str) -> Decimal:
    try:
        if 0 <= (value := Decimal(text.replace(",", ".").rstrip("% "))) <= 100:
            return value
    except ArithmeticError:
        pass
    raise ArgumentTypeError("el porcentaje va de 0 a 100")


def add_file_options(parser: ArgumentParser, fields: Collection[str]) -> None:
    def column(text: str) -> tuple[str, str]:
        field, _, name = text.partition("=")
        if field not in fields or not name:
            raise ArgumentTypeError(f"escribe CAMPO=COLUMNA, con uno de estos campos: {', '.join(fields)}")
        return field, name

    parser.add_argument(
        "--column", type=column, action="append", default=[], help="por su título o su letra: precio=PVP, nombre=B"
    )
    parser.add_argument("--sheet", default="", help="lee solo esta hoja")
    parser.add_argument("--decimal-mark", choices=[",", "."], default="", help="decide qué significa 1.240")
    parser.add_argument(
        "--tax-included", type=percent, metavar="PORCENTAJE", help="el IVA que incluyen los precios; 0 si son sin IVA"
    )
    parser.add_argument(
        "--overheads", action=BooleanOptionalAction, help="aplica los gastos generales y el beneficio de un BC3"
    )


def file_options(given: dict[str, Any]) -> Options:
    return Options(
        dict(given["column"]), given["sheet"], given["decimal_mark"], given["tax_included"], given["overheads"]
    )
