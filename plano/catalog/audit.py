"""The trace of changes that make no new version of a price, yet alter what a budget charges or costs."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest

from django.contrib.auth.models import User
from django.db.models import Model, Q
from django.utils.text import Truncator

from plano.budget.money import euros
from plano.budget.prices import PriceBook, Step
from plano.catalog.models import CatalogItem, PriceChange
from plano.catalog.models.base import FirmRow
from plano.catalog.steps import step_terms, target_of

TRACED = frozenset(
    {"active", "coste", "item", "unidad", "fitted", "categoria", "calidad"}
    | {"triggers", "works", "medida", "rooms", "exclusive", "replaces", "rubble"}
    | {"usual", "usual_room", "spares", "structural", "dusty", "common"}
    | {"territorio", "max_material_share", "conditions", "provincia"}
)
OF_A_COST = Q(label__endswith=f": {CatalogItem._meta.get_field('coste').verbose_name}")
"""The changes that state a cost: `trace_edit` ends each label with its field's name."""


def trace_edit(stored: FirmRow, row: FirmRow, user: User | None) -> None:
    for field in row._meta.fields:
        if field.name in TRACED and _comparable(stored, field.attname) != _comparable(row, field.attname):
            label = f"{Truncator(str(row)).chars(250)}: {field.verbose_name}"
            _trace(row, user, label, _shown(stored, field.name), _shown(row, field.name))


def trace_steps(
    row: FirmRow, before: Sequence[Step], after: Sequence[Step], book: PriceBook, user: User | None
) -> None:
    """Logs a line for each step of a recipe that was added, removed or changed."""
    gone, come = [step for step in before if step not in after], [step for step in after if step not in before]
    for target in dict.fromkeys(target_of(step, book).label for step in (*gone, *come)):
        sides = ([step_terms(step) for step in side if target_of(step, book).label == target] for side in (gone, come))
        label = f"{Truncator(str(row)).chars(150)}: paso «{Truncator(target).chars(150)}»"
        for old, new in zip_longest(*sides, fillvalue=""):
            _trace(row, user, label, old, new or "Quitado")


def trace_deletion(row: FirmRow, user: User | None) -> None:
    _trace(row, user, str(row), "", "Borrado")


def _comparable(row: Model, name: str) -> object:
    """A field's value, less what a form alters unasked: the order of its choices, and its line ends."""
    value = getattr(row, name)
    return sorted(value) if isinstance(value, list) else value.split() if isinstance(value, str) else value


def _shown(row: Model, name: str) -> str:
    value = getattr(row, name)
    if isinstance(value, bool):
        return "sí" if value else "no"
    if value in (None, "", []):
        return "nada"
    if display := getattr(row, f"get_{name}_display", None):
        return display()
    if name == "coste":
        return euros(value)
    if isinstance(value, Decimal):
        return f"{value.normalize():f}".replace(".", ",")
    text = ", ".join(value) if isinstance(value, list) else str(value)
    return Truncator(text).chars(200)


def _trace(row: FirmRow, user: User | None, label: str, before: str, after: str) -> None:
    ref = getattr(row, "ref", "")
    PriceChange(firm_id=row.firm_id, user=user, ref=ref, label=label, before=before[:200], after=after[:200]).save()
