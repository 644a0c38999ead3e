"""What changes from one offer to the next, in words that both sides may read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from plano.budget.money import exact_figure
from voice.offers.outline import Section, outline_of
from voice.quotes.offer import Offer
from voice.quotes.work_lines import WorkLine

_TERMS = {
    "title": "el título",
    "site": "la dirección de la obra",
    "starts_on": "la fecha de inicio",
    "ends_on": "la fecha de fin",
    "schedule": "la forma de pago",
    "guarantee": "la garantía",
    "excluded": "lo que no se incluye",
    "notes": "las observaciones",
    "off_premises": "el derecho de desistimiento",
}
_PRESENTATION = {
    "firm": "los datos de la empresa",
    "client": "los datos del cliente",
    "show_line_prices": "el detalle de precios",
    "summary": "el resumen de la obra",
    "clauses": "las condiciones generales",
    "iban": "la cuenta para los pagos",
    "show_measurements": "el anexo de mediciones",
    "room_sizes": "las medidas de las estancias",
    "photos": "las fotos",
    "color": "el color del documento",
}


@dataclass(frozen=True, slots=True)
class ListedLine:
    """A line as one of the offers lists it."""

    line: WorkLine
    chapter: tuple[str, str]
    rooms: frozenset[str]
    opcional: bool
    charged: int
    """What its partidas add to the base."""
    is_discount: bool
    """A discount's label has the percentage, and its price only follows the other lines."""

    @property
    def description(self) -> tuple[object, ...]:
        """With its rooms, and not the words for them, which depend on what other rooms the job has."""
        line = self.line
        return self.chapter, self.rooms, line.codigo, line.texto, line.mediciones, line.estimada, line.allowance


@dataclass(frozen=True, slots=True)
class LineChange:
    before: ListedLine | None
    after: ListedLine | None

    @property
    def verb(self) -> str:
        return "Se añade" if not self.before else "Se quita" if not self.after else "Cambia"

    @property
    def line(self) -> WorkLine | None:
        entry = self.after or self.before
        return entry.line if entry else None

    @property
    def place(self) -> str:
        """Out of its document, a line has to name even a job's only room."""
        entry = self.after or self.before
        return (entry.line.place or "".join(entry.rooms)) if entry else ""

    @property
    def amount(self) -> int:
        """What it does to the base."""
        return (self.after.charged if self.after else 0) - (self.before.charged if self.before else 0)

    @property
    def details(self) -> list[str]:
        before, after = self.before, self.after
        if not (before and after):
            return ["opcional" for entry in (before, after) if entry and entry.opcional]
        old, new = before.line, after.line
        if after.is_discount and old.label == new.label:
            return ["el mismo porcentaje, sobre otro importe"] if self.amount else []
        supplier = "el cliente" if new.aporta_cliente else "la empresa"
        facts = {
            f"antes, «{old.label}»": old.label != new.label and old.aporta_cliente == new.aporta_cliente,
            f"de {_measure(old)} a {_measure(new)}": _measure(old) != _measure(new),
            "otro precio": old.precio_unitario != new.precio_unitario and old.label == new.label,
            "ahora es opcional" if after.opcional else "ahora va incluido": before.opcional != after.opcional,
            f"el material lo aporta {supplier}": old.aporta_cliente != new.aporta_cliente,
        }
        lesser = {
            "otra descripción": before.description != after.description,
            "otro reparto entre materiales y mano de obra": old.material_share != new.material_share,
        }
        return _holding(facts) or _holding(lesser)


@dataclass(frozen=True, slots=True)
class OfferDifference:
    lines: Sequence[LineChange]
    terms: Sequence[str]
    presentation: Sequence[str]
    """What the client would see changed, and yet leaves an agreement as it was."""
    tax: int
    total_before: int
    total_after: int
    priced: bool
    """Both offers show line prices. Otherwise a line's amount would give away a hidden one."""

    @property
    def amount(self) -> int:
        return self.total_after - self.total_before

    @property
    def changes_the_deal(self) -> bool:
        return bool(self.lines or self.terms or self.amount)

    @property
    def besides_lines(self) -> list[str]:
        return [*self.terms, *self.presentation]

    def __bool__(self) -> bool:
        return self.changes_the_deal or bool(self.presentation)


def difference(before: Offer, after: Offer) -> OfferDifference:
    if before.wording is None:
        # It was sent before offers had these parts, so having them now is nobody's change.
        before = replace(before, summary=after.summary, excluded=after.excluded, clauses=after.clauses)
        after = replace(after, wording=None)
    changes = _matched(_entries(before), _entries(after))
    terms, presentation = (
        [label for name, label in fields.items() if getattr(before, name) != getattr(after, name)]
        for fields in (_TERMS, _PRESENTATION)
    )
    if before.valid_until - before.issued_on != after.valid_until - after.issued_on:
        presentation.append("los días de validez")
    if before.budget.impuesto.tipo != after.budget.impuesto.tipo:
        terms.append(f"el tipo de {after.budget.impuesto.nombre}")
    elif before.budget.impuesto.statement != after.budget.impuesto.statement:
        presentation.append(f"el motivo del tipo de {after.budget.impuesto.nombre}")
    return OfferDifference(
        lines=[change for change in changes if not (change.before and change.after) or change.details],
        terms=terms,
        presentation=presentation,
        tax=after.budget.impuesto.importe - before.budget.impuesto.importe,
        total_before=before.budget.total,
        total_after=after.budget.total,
        priced=before.show_line_prices and after.show_line_prices,
    )


def _holding(facts: Mapping[str, bool]) -> list[str]:
    return [text for text, holds in facts.items() if holds]


def _entries(offer: Offer) -> list[ListedLine]:
    outline, partidas = outline_of(offer), {partida.key: partida for partida in offer.budget.partidas}
    discount = Section("", "", [outline.discount] if outline.discount else [])
    return [
        ListedLine(
            line,
            (section.codigo, section.title),
            frozenset(partidas[key].estancia for key in line.keys),
            opcional=section is outline.optional,
            charged=sum(partidas[key].importe for key in line.keys if not partidas[key].opcional),
            is_discount=section is discount,
        )
        for section in (*outline.chapters, discount, outline.optional)
        for line in section.lines
    ]


def _matched(old: Sequence[ListedLine], new: Sequence[ListedLine]) -> Iterator[LineChange]:
    """A line goes on as the one that has most of its partidas."""
    position = {key: at for at, entry in enumerate(new) for key in entry.line.keys}
    unmatched = dict(enumerate(new))
    for entry in old:
        heirs = Counter(position[key] for key in entry.line.keys if position.get(key) in unmatched)
        yield LineChange(entry, unmatched.pop(heirs.most_common(1)[0][0]) if heirs else None)
    yield from (LineChange(None, entry) for entry in unmatched.values())


def _measure(line: WorkLine) -> str:
    return f"{exact_figure(line.cantidad)} {line.unidad.label}"
