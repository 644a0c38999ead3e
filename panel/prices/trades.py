"""Long lists of prices go by trade, and can be narrowed to one."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from plano.budget.vocabulary import Capitulo


def trades_context(request: HttpRequest, rows: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Groups (chapter, row) pairs by trade for a template, keeping only the trade that was asked for, if any."""
    asked = [capitulo for capitulo in Capitulo if capitulo == request.GET.get("oficio")] or Capitulo
    trades: dict[str, list[Any]] = {capitulo: [] for capitulo in asked}
    for capitulo, row in rows:
        trades.get(capitulo, []).append(row)
    return {"trades": {trade: found for trade, found in trades.items() if found}, "capitulos": Capitulo.choices()}
