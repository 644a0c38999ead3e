"""The trace of changes that make no new version of a price, yet alter what a budget charges or costs."""

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils.text import Truncator

from plano.budget.money import euros
from plano.catalog.models import PriceChange
from plano.catalog.models.base import FirmRow

TRACED = frozenset(
    {"active", "coste", "item", "unidad", "fitted", "categoria", "calidad"}
    | {"triggers", "works", "medida", "rooms", "exclusive", "replaces"}
    | {"territorio", "max_material_share", "conditions", "provincia"}
)


def trace_edit(stored: FirmRow, row: FirmRow, user: User | None) -> None:
    for field in row._meta.fields:
        if field.name in TRACED and _comparable(stored, field.attname) != _comparable(row, field.attname):
            label = f"{Truncator(str(row)).chars(250)}: {field.verbose_name}"
            _trace(row, user, label, _shown(stored, field.name), _shown(row, field.name))


def trace_deletion(row: FirmRow, user: User | None) -> None:
    _trace(row, user, str(row), "", "Borrado")


def _comparable(row: Model, name: str) -> object:
    """A form gives back the same choices in its own order, and the same lines with its own line ends."""
    value = getattr(row, name)
    return sorted(value) if isinstance(value, list) else value.split() if isinstance(value, str) else value


def _shown(row: Model, name: str) -> str:
    value = getattr(row, name)
    if isinstance(value, bool):
        return "sí" if value else "no"
    if value in (None, "", []):
        return "nada"
    text = euros(value) if name == "coste" else ", ".join(value) if isinstance(value, list) else str(value)
    return Truncator(text).chars(200)


def _trace(row: FirmRow, user: User | None, label: str, before: str, after: str) -> None:
    ref = getattr(row, "ref", "")
    PriceChange(firm_id=row.firm_id, user=user, ref=ref, label=label, before=before, after=after).save()
