"""What it takes to undo an edit, and undoing it without erasing what anyone has done since."""

import hashlib
import json
from collections.abc import Collection
from decimal import Decimal

from django.core.exceptions import ValidationError

from plano.budget.wire import Json
from voice.quotes.models import MANUAL_KEY, Concepto, Quote

OVERTAKEN = "No se puede deshacer: eso mismo se ha vuelto a cambiar después."
_ROW_FIELDS = ("removed", "position", "warning")


class Snapshot:
    """What people have set on a quote: in the lines with those keys, or in all."""

    def __init__(self, quote: Quote, keys: Collection[str] | None) -> None:
        rows = quote.conceptos.all() if keys is None else quote.conceptos.filter(key__in=keys)
        self.lines = {row["key"]: _flat(row) for row in rows.values("key", "edits", *_ROW_FIELDS)}
        self.changes, self.digest = len(quote.changes), _digest(quote)
        self.discount = f"{quote.discount_percent:.2f}"

    def record_until(self, after: "Snapshot") -> Json:
        """Each value that moved, as it was and as it became. A value that was not set is left out."""
        record: Json = {"lines": {}}
        for key, new in after.lines.items():
            if (old := self.lines.get(key)) is not None and old != new:
                record["lines"][key] = [dict(_without(old, new)), dict(_without(new, old))]
            elif old is None and key.startswith(MANUAL_KEY):
                record["lines"][key] = [{"removed": True}, {"removed": False}]
        if after.digest != self.digest:
            record["changes"] = [self.changes, after.digest]
        if after.discount != self.discount:
            record["discount"] = [self.discount, after.discount]
        return record


def revert(quote: Quote, record: Json) -> bool:
    """Inside `editing`. Says whether the jobs need pricing again."""
    rows = list(quote.conceptos.filter(key__in=record["lines"]))
    for row in rows:
        _revert_line(row, *record["lines"][row.key])
    quote.conceptos.bulk_update(rows, ["edits", *_ROW_FIELDS])
    if "discount" in record:
        before, after = record["discount"]
        if f"{quote.discount_percent:.2f}" != after:
            raise ValidationError(OVERTAKEN)
        quote.discount_percent = Decimal(before)
    if "changes" in record:
        count, digest = record["changes"]
        if _digest(quote) != digest:
            raise ValidationError(OVERTAKEN)
        quote.changes = quote.changes[:count]
    return "changes" in record


def _revert_line(row: Concepto, before: Json, after: Json) -> None:
    now = _flat({"edits": row.edits} | {name: getattr(row, name) for name in _ROW_FIELDS})
    moved = before.keys() | after.keys()
    if any(now.get(name, ...) != after.get(name, ...) for name in moved - {"warning"}):
        raise ValidationError(OVERTAKEN)
    restored = {name: value for name, value in now.items() if name not in moved} | before
    for name in _ROW_FIELDS:
        setattr(row, name, restored.pop(name))
    row.edits = restored


def _flat(row: Json) -> Json:
    return row["edits"] | {name: row[name] for name in _ROW_FIELDS}


def _without(state: Json, other: Json) -> list[tuple[str, object]]:
    return [item for item in state.items() if item not in other.items()]


def _digest(quote: Quote) -> str:
    return hashlib.sha256(json.dumps(quote.changes, sort_keys=True).encode()).hexdigest()[:16]
