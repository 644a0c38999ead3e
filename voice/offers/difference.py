"""What changes from one offer to the next, in words that both sides may read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from plano.budget.money import exact_figure
from plano.budget.result import Partida
from voice.quotes.offer import Offer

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
    "color": "el color del documento",
}
_DESCRIPTION = ("codigo", "chapter", "estancia", "texto", "mediciones", "estimada", "allowance")


@dataclass(frozen=True, slots=True)
class LineChange:
    before: Partida | None
    after: Partida | None

    @property
    def verb(self) -> str:
        return "Se añade" if not self.before else "Se quita" if not self.after else "Cambia"

    @property
    def line(self) -> Partida | None:
        return self.after or self.before

    @property
    def amount(self) -> int:
        """What it does to the base."""
        return _charged(self.after) - _charged(self.before)

    @property
    def details(self) -> list[str]:
        old, new = self.before, self.after
        if not (old and new):
            return ["opcional"] if self.line and self.line.opcional else []
        supplier = "el cliente" if new.aporta_cliente else "la empresa"
        facts = {
            f"antes, «{old.label}»": old.label != new.label,
            f"de {_measure(old)} a {_measure(new)}": _measure(old) != _measure(new),
            "otro precio": old.precio_unitario != new.precio_unitario and old.label == new.label,
            "ahora es opcional" if new.opcional else "ahora va incluido": old.opcional != new.opcional,
            f"el material lo aporta {supplier}": old.aporta_cliente != new.aporta_cliente,
        }
        lesser = {
            "otra descripción": any(getattr(old, name) != getattr(new, name) for name in _DESCRIPTION),
            "otro reparto entre materiales y mano de obra": old.material_share != new.material_share,
            "sustituye a otros conceptos": new.opcional and old.replaces != new.replaces,
        }
        return _holding(facts) or _holding(lesser)


@dataclass(frozen=True, slots=True)
class Difference:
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


def difference(before: Offer, after: Offer) -> Difference:
    if before.wording is None:
        # It was sent before offers had these parts, so having them now is nobody's change.
        before = replace(before, summary=after.summary, excluded=after.excluded, clauses=after.clauses)
    old, new = ({line.key: line for line in offer.budget.partidas} for offer in (before, after))
    changes = (LineChange(old.get(key), new.get(key)) for key in old | new)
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
    return Difference(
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


def _charged(line: Partida | None) -> int:
    return line.importe if line and not line.opcional else 0


def _measure(line: Partida) -> str:
    return f"{exact_figure(line.cantidad)} {line.unidad.label}"
