"""What a price file would change in a firm's catalog, and making those changes, all or none."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from plano.catalog.book import prices_changed
from plano.catalog.imports.pairing import Holder, paired
from plano.catalog.imports.reading import USUAL_MATERIAL_SHARE, PriceFile, PriceRow, Problem, shorten, tidy
from plano.catalog.imports.words import plain_category, usual_unit
from plano.catalog.models import CatalogItem, PriceChange, PriceList, UnitPrice
from plano.catalog.services import BATCH, lock_prices, next_version, terms_of
from plano.firms.models import Firm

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


@dataclass(frozen=True, slots=True)
class Answers:
    fitting: Fitting | None = None
    replacing: bool | None = None
    """Whether a row replaces the stored item that has its code and looks like another thing, or is added beside it."""


UNANSWERED = Answers()


class ItemUpdate(NamedTuple):
    item: CatalogItem
    """The item with its new values."""
    before: dict[str, Any]
    """The old value of each field that differs."""
    terms_before: str


@dataclass
class Preview:
    items: list[CatalogItem] = field(default_factory=list)
    """Every item that the file lists, in its order, as it would stand after the import."""
    new: list[CatalogItem] = field(default_factory=list)
    changed: list[ItemUpdate] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    questions: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    clashes: list[tuple[PriceRow, Holder]] = field(default_factory=list)

    @property
    def unchanged(self) -> int:
        return len(self.items) - len(self.new) - len(self.changed)

    @property
    def summary(self) -> str:
        return f"Artículos nuevos: {len(self.new)}. Con cambios: {len(self.changed)}."


def preview_import(firm: Firm, reading: PriceFile, answers: Answers = UNANSWERED) -> Preview:
    preview, fitting = Preview(problems=list(reading.problems), questions=list(reading.questions)), answers.fitting
    assigned: dict[Any, Any] = dict(
        UnitPrice.objects.filter(firm=firm, item__isnull=False).values_list("item", "label")
    )
    doubled, guessed = [], []
    for row, item, holder in paired(firm, reading, replacing=answers.replacing is True):
        if holder:
            preview.clashes.append((row, holder))
        if row.fitted and row.material_share is None and not ((item and item.fitted) or (fitting and fitting.fitted)):
            guessed.append(row)
        if item is None:
            item = _new_item(firm, row)
            preview.notes += _fill(item, row, fitting)
            preview.new.append(item)
            # The engine adds fitting to the items that have a category.
            doubled += [item] if item.categoria and row.fitted is None and fitting is None else []
        else:
            _update(preview, item, row, fitting, assigned.get(item.pk))
        preview.items.append(item)
    if doubled:
        cause = f"Indica si los precios incluyen la colocación: si no, a «{shorten(doubled[0].nombre)}» se le sumará."
        preview.questions.append(Problem(cause, option="--supply-only o --fitted [MATERIALES]"))
    if preview.clashes and answers.replacing is None:
        preview.questions.append(_clash_question(preview.clashes))
    if unitless := [row for row in reading.rows if row.unidad is None]:
        cause = f"Sin unidad: {_some(unitless)}. Lo nuevo toma la habitual en su categoría o, si no la tiene, «ud»."
        preview.notes.insert(0, Problem(cause))
    if guessed:
        cause = f"Sin su parte de materiales: {_some(guessed)}. Se toma el {USUAL_MATERIAL_SHARE} %."
        preview.notes.insert(0, Problem(cause))
    preview.notes += reading.notes
    return preview


def _some(rows: list[PriceRow]) -> str:
    return f"«{shorten(rows[0].nombre)}»" + (f" y {len(rows) - 1} más" if len(rows) > 1 else "")


def _update(preview: Preview, item: CatalogItem, row: PriceRow, fitting: Fitting | None, work: str | None) -> None:
    old, terms = {name: getattr(item, name) for name in IMPORTED}, terms_of(item)
    preview.notes += _fill(item, row, fitting)
    if before := {name: value for name, value in old.items() if value != getattr(item, name)}:
        preview.changed.append(ItemUpdate(item, before, terms))
    if "unidad" in before and work:
        cause = f"«{item.codigo}» no puede cambiar de unidad mientras lo use «{work}»."
        preview.problems.append(Problem(cause, row.place))
    if not item.active:
        preview.notes.append(Problem(f"«{item.codigo}» está retirado, y seguirá estándolo.", row.place))


def _clash_question(clashes: list[tuple[PriceRow, Holder]]) -> Problem:
    row, holder = clashes[0]
    more = f" Lo mismo pasa con {len(clashes) - 1} más." if len(clashes) > 1 else ""
    cause = (
        f"El código «{holder.codigo}» ya es de «{shorten(holder.nombre)}», y aquí es de «{shorten(row.nombre)}».{more} "
        "Indica si son artículos distintos, o si el nuevo sustituye al anterior."
    )
    return Problem(cause, option="--same-code add o --same-code replace")


def apply_import(firm: Firm, reading: PriceFile, answers: Answers, *, source: str, user: User | None) -> Preview:
    """Saves the file's items, or nothing if there is any problem or question.

    Items that it does not list stay as they are.
    """
    # Compared before taking the lock, for which on SQLite every other writer waits.
    revision = PriceList.objects.filter(firm=firm).values_list("revision", flat=True)
    compared_with, preview = revision.get(), preview_import(firm, reading, answers)
    with transaction.atomic():
        lock_prices(firm.pk)
        if revision.get() != compared_with:
            preview = preview_import(firm, reading, answers)
        if not (preview.problems or preview.questions) and (preview.new or preview.changed):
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


def _new_item(firm: Firm, row: PriceRow) -> CatalogItem:
    category = plain_category(row.nombre, row.unidad or "") if row.categoria is None else row.categoria
    return CatalogItem(firm_id=firm.pk, codigo=row.codigo, categoria=category, unidad=usual_unit(category))


def _fill(item: CatalogItem, row: PriceRow, fitting: Fitting | None) -> list[Problem]:
    """Puts on the item what the row says, and returns any note about it."""
    said = {name: getattr(row, name) for name in IMPORTED}
    if fitting and row.fitted is None:
        said["fitted"] = fitting.fitted
    if fitting and fitting.fitted and row.material_share is None:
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
