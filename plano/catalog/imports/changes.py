"""What a price file would change in a firm's catalog, and making those changes, all or none."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from plano.catalog.book import prices_changed
from plano.catalog.imports.reading import PriceRow, Problem, Reading, shorten, tidy
from plano.catalog.imports.words import plain_category, usual_unit
from plano.catalog.models import CatalogItem, PriceChange, PriceList, UnitPrice
from plano.catalog.services import BATCH, lock_prices, next_version, terms_of
from plano.firms.models import Firm

USUAL_MATERIAL_SHARE = 50
IMPORTED = (
    "nombre",
    "precio",
    "unidad",
    "categoria",
    "calidad",
    "descriptor_render",
    "coste",
    "fitted",
    "material_share",
)
_DERIVED = ("search_text", "version", "since", "orientativo")


@dataclass(frozen=True, slots=True)
class Fitting:
    """The person's one answer for all the rows that do not say whether their price includes fitting."""

    fitted: bool
    material_share: int = USUAL_MATERIAL_SHARE


class Change(NamedTuple):
    item: CatalogItem
    """With its new values."""
    before: dict[str, Any]
    """The old value of each field that differs."""
    terms_before: str


@dataclass
class Preview:
    items: list[CatalogItem] = field(default_factory=list)
    """All that the file lists, in its order, as they would stand."""
    new: list[CatalogItem] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)

    @property
    def unchanged(self) -> int:
        return len(self.items) - len(self.new) - len(self.changed)

    @property
    def summary(self) -> str:
        return f"Artículos nuevos: {len(self.new)}. Con cambios: {len(self.changed)}."


def preview_import(firm: Firm, reading: Reading, fitting: Fitting | None = None) -> Preview:
    preview = Preview(problems=list(reading.problems))
    assigned = dict(UnitPrice.objects.filter(firm=firm, item__isnull=False).values_list("item", "label"))
    for row, item in _paired(firm, reading):
        if item is None:
            item = _new_item(firm, row)
            preview.notes += _fill(item, row, fitting)
            preview.new.append(item)
        else:
            old, terms = {name: getattr(item, name) for name in IMPORTED}, terms_of(item)
            preview.notes += _fill(item, row, fitting)
            if before := {name: value for name, value in old.items() if value != getattr(item, name)}:
                preview.changed.append(Change(item, before, terms))
            if "unidad" in before and item.pk in assigned:
                cause = f"«{item.codigo}» no puede cambiar de unidad mientras lo use «{assigned[item.pk]}»."
                preview.problems.append(Problem(cause, row.place))
            if not item.active:
                preview.notes.append(Problem(f"«{item.codigo}» está retirado, y seguirá estándolo.", row.place))
        preview.items.append(item)
    if any(row.unidad is None for row in reading.rows):
        cause = "Hay precios sin unidad: los nuevos toman la habitual en su categoría o, si no la tienen, «ud»."
        preview.notes.insert(0, Problem(cause))
    preview.notes += reading.notes
    return preview


def apply_import(firm: Firm, reading: Reading, fitting: Fitting | None, *, source: str, user: User | None) -> Preview:
    """Writes nothing if there is any problem. Items that the file does not list stay as they are."""
    # Compared before taking the lock, for which on SQLite every other writer waits.
    revision = PriceList.objects.filter(firm=firm).values_list("revision", flat=True)
    compared_with, preview = revision.get(), preview_import(firm, reading, fitting)
    with transaction.atomic():
        lock_prices(firm.pk)
        if revision.get() != compared_with:
            preview = preview_import(firm, reading, fitting)
        if not preview.problems and (preview.new or preview.changed):
            _write(firm, preview, source, user)
    return preview


def _write(firm: Firm, preview: Preview, source: str, user: User | None) -> None:
    history = [next_version(item, terms, user) for item, _, terms in preview.changed if terms_of(item) != terms]
    history.append(
        PriceChange(firm=firm, user=user, label=f"Importación de {shorten(tidy(source), 200)}", after=preview.summary)
    )
    CatalogItem.objects.bulk_create(preview.new, BATCH)
    CatalogItem.objects.bulk_create(
        [change.item for change in preview.changed],
        BATCH,
        update_conflicts=True,
        update_fields=IMPORTED + _DERIVED,
        unique_fields=["id"],
    )
    PriceChange.objects.bulk_create(history, BATCH)
    prices_changed(firm.pk)


def _paired(firm: Firm, reading: Reading) -> Iterator[tuple[PriceRow, CatalogItem | None]]:
    """Each row with the stored item of its code. Letter case tells codes apart only where a file relies on it."""
    stored = {item.codigo: item for item in CatalogItem.objects.filter(firm=firm).iterator()} if reading.rows else {}
    exact = [stored.pop(row.codigo, None) for row in reading.rows]
    others = {} if reading.is_bc3 else {code.casefold(): item for code, item in stored.items()}
    for row, item in zip(reading.rows, exact, strict=True):
        yield row, item or others.pop(row.codigo.casefold(), None)


def _new_item(firm: Firm, row: PriceRow) -> CatalogItem:
    category = plain_category(row.nombre, row.unidad or "") if row.categoria is None else row.categoria
    return CatalogItem(firm_id=firm.pk, codigo=row.codigo, categoria=category, unidad=usual_unit(category))


def _fill(item: CatalogItem, row: PriceRow, fitting: Fitting | None) -> list[Problem]:
    """Puts on the item what the row says, and returns any note about it."""
    said = {name: getattr(row, name) for name in IMPORTED}
    if fitting and row.fitted is None:
        said["fitted"] = fitting.fitted
        if row.material_share is None:
            said["material_share"] = fitting.material_share
    if said["fitted"] and not item.fitted:
        item.material_share = USUAL_MATERIAL_SHARE
    for name, value in said.items():
        if value is not None:
            setattr(item, name, value)
    item.derive_fields()
    if item.categoria and item.unidad != (unit := usual_unit(item.categoria)):
        # The engine would multiply a price per box by square metres.
        cause = f"«{item.codigo}» va por {item.unidad} y su categoría se mide en {unit}: queda sin categoría."
        item.categoria = ""
        return [Problem(cause, row.place)]
    return []
