"""What the client's page and the documents share: an offer's numbered lines, and the words that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from django.utils.dateformat import format as format_date
from django.utils.translation import override

from plano.budget.money import exact_figure, figure
from plano.budget.prose import listed
from plano.budget.result import DISCOUNT_KEY, Apartado, BudgetResult, Chapter, Partida, by_chapter
from plano.budget.tax import rate_change
from plano.budget.vocabulary import Unidad
from voice.offers.options import Option, options_of
from voice.offers.withdrawal import notice_of
from voice.preferences.labels import in_a_sentence
from voice.quotes.offer import Offer
from voice.quotes.work_lines import WorkLine, as_listed, work_lines

CHANGES = "Cualquier cambio en los trabajos o en el precio necesita la aceptación por escrito del cliente."
ESTIMATES = "Las cantidades con asterisco son estimadas, y se comprobarán en la obra antes de empezar."
ROUNDING = "Redondeo"


@dataclass(frozen=True, slots=True)
class Section:
    number: str
    title: str
    lines: Sequence[WorkLine]
    apartado: Apartado | None = None

    @property
    def codigo(self) -> str:
        """The section's code. Only a chapter of the firm's or a file's own can have one."""
        return self.apartado.codigo if self.apartado else ""

    @property
    def importe(self) -> int:
        return sum(line.importe for line in self.lines)

    def numbered(self) -> list[tuple[str, WorkLine]]:
        return [(f"{self.number}.{position:02}", line) for position, line in enumerate(self.lines, start=1)]


@dataclass(frozen=True, slots=True)
class Outline:
    chapters: Sequence[Section]
    rounding: WorkLine | None
    """The cents between the lines, each its quantity times its price, and the partidas that they stand for."""
    discount: WorkLine | None
    optional: Section
    """One line for each of `options_of` the budget, in that order."""

    @property
    def works(self) -> int:
        return sum(chapter.importe for chapter in self.chapters)

    @property
    def adjustments(self) -> list[WorkLine]:
        """The rounding and the discount, which with the chapters make the taxable base."""
        return [line for line in (self.rounding, self.discount) if line]

    @property
    def lines(self) -> list[WorkLine]:
        return [line for chapter in self.chapters for line in chapter.lines]

    @property
    def measured(self) -> list[tuple[str, WorkLine]]:
        """The numbered lines that the annex of measurements has something to say about."""
        sections = (*self.chapters, self.optional)
        return [(number, line) for section in sections for number, line in section.numbered() if line.mediciones]


@dataclass(frozen=True, slots=True)
class Stamp:
    """What became of an offer. Its PDF then opens with this, and leaves nothing to choose or to sign."""

    heading: str
    facts: Sequence[str]


def outline_of(offer: Offer) -> Outline:
    """The discount is taken out of its chapter, since it applies to them all."""
    budget = offer.budget
    works = [partida for partida in budget.charged if partida.key != DISCOUNT_KEY]
    discount = next((as_listed(partida) for partida in budget.charged if partida.key == DISCOUNT_KEY), None)
    chapters = [
        Section(f"{position:02}", _title(chapter), _lines(chapter.partidas, offer), chapter.partidas[0].apartado)
        for position, chapter in enumerate(by_chapter(works), start=1)
    ]
    cents_off = sum(partida.importe for partida in works) - sum(chapter.importe for chapter in chapters)
    return Outline(
        chapters,
        WorkLine(ROUNDING, Decimal(1), Unidad.PA, cents_off) if cents_off else None,
        discount,
        Section("OP", "Opcionales, no incluidos en el total", [_option(each, offer) for each in options_of(budget)]),
    )


def _title(chapter: Chapter) -> str:
    """A file's nested chapter goes with those that hold it, since many repeat a name."""
    own = chapter.partidas[0].apartado
    return " › ".join(each.label for each in own.path) if own else chapter.capitulo.label


def _lines(partidas: Sequence[Partida], offer: Offer) -> list[WorkLine]:
    if offer.wording is None:
        return [as_listed(partida) for partida in partidas]
    return work_lines(partidas, offer.wording, offer.rooms)


def _option(option: Option, offer: Offer) -> WorkLine:
    """An option as one line, since it is taken whole: a lump sum, unless it is one work that multiplies out."""
    budget, lines = offer.budget, _lines(option.lines, offer)
    line, keys = max(lines, key=lambda each: each.importe), tuple(partida.key for partida in option.lines)
    notes = []
    if len(lines) > 1 or line.importe != option.importe:
        others = [f"{in_a_sentence(each.label)} ({quantity_of(each)})" for each in lines if each is not line]
        notes.append(f"Con {listed(others)}." if others else "")
        share = Decimal(100) * sum(partida.materiales for partida in option.lines) / (option.importe or 1)
        line = replace(
            line,
            label=f"{line.label} ({quantity_of(line)})" if line.cantidad != 1 else line.label,
            cantidad=Decimal(1),
            unidad=Unidad.PA,
            precio_unitario=option.importe,
            material_share=round(share, 2),
            mediciones=(),
            estimada=False,
        )
    if replaced := [f"«{each.label}»" for each in _lines(option.replaced_in(budget), offer)]:
        notes.append(f"En lugar de {listed(list(dict.fromkeys(replaced)))}, que se descuenta.")
    if budget.tax_rule.reduced_rate is not None and budget.tax_conditions.issuperset(budget.tax_rule.conditions):
        change = rate_change(budget.impuesto, budget.choosing(keys).impuesto)
        notes.append(change and f"Si se elige, {in_a_sentence(change)}")
    return replace(line, keys=keys, texto=" ".join(filter(None, [line.texto, *notes])))


def quantity_of(line: WorkLine) -> str:
    return f"{exact_figure(line.cantidad)}{'*' * line.estimada}\N{NO-BREAK SPACE}{line.unidad.label}"


def reference(offer: Offer) -> str:
    if not offer.number:
        return "Borrador"
    return f"N.º {offer.number}" + (f", versión {offer.version}" if offer.version > 1 else "")


def total_label(offer: Offer) -> str:
    return "Total incompleto" if offer.incomplete else "Total"


def tax_label(budget: BudgetResult) -> str:
    if budget.tax_rule.rate is None:
        return f"{budget.impuesto.nombre} (no incluido)"
    return f"{budget.impuesto.nombre} ({figure(budget.impuesto.tipo)}\N{NO-BREAK SPACE}%)"


def payment_account(offer: Offer) -> str:
    return offer.iban and f"Por transferencia a la cuenta {offer.iban}, de {offer.firm.name.rstrip('.')}."


def terms_of(offer: Offer) -> dict[str, str]:
    budget, notice = offer.budget, notice_of(offer)
    starts, ends = (long_date(day) if day else "por acordar" for day in (offer.starts_on, offer.ends_on))
    is_dated = offer.starts_on or offer.ends_on
    terms = {
        "No incluye": "\n".join(offer.excluded),
        "Plazo": f"Inicio aproximado: {starts}. Fin aproximado: {ends}." if is_dated else "Por acordar.",
        "Validez": f"Esta oferta vale hasta el {long_date(offer.valid_until)}.",
        "Impuestos": budget.impuesto.statement,
        "Garantía": offer.guarantee or "La que establece la ley.",
        "Mediciones": ESTIMATES if any(partida.estimada for partida in budget.partidas) else "",
        "Cambios": CHANGES,
        "Condiciones generales": offer.clauses,
        "Desistimiento": notice.summary if notice else "",
        "Observaciones": offer.notes,
    }
    return {heading: text for heading, text in terms.items() if text}


def long_date(day: date) -> str:
    with override("es"):
        return format_date(day, r"j \d\e F \d\e Y").lower()
