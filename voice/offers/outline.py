"""What the client's page and the documents share: an offer's numbered lines, and the words that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.translation import override

from plano.budget.money import euros, figure
from plano.budget.result import DISCOUNT_KEY, BudgetResult, Partida, by_chapter
from voice.offers.withdrawal import notice_of
from voice.quotes.offer import Offer

CHANGES = "Cualquier cambio en los trabajos o en el precio necesita la aceptación por escrito del cliente."
ESTIMATES = "Las mediciones marcadas como estimadas se comprobarán en la obra antes de empezar."


@dataclass(frozen=True, slots=True)
class Section:
    number: str
    title: str
    partidas: Sequence[Partida]

    @property
    def importe(self) -> int:
        return sum(partida.importe for partida in self.partidas)

    def numbered(self) -> list[tuple[str, Partida]]:
        return [(f"{self.number}.{position:02}", partida) for position, partida in enumerate(self.partidas, start=1)]


@dataclass(frozen=True, slots=True)
class Outline:
    chapters: Sequence[Section]
    discount: Partida | None
    optional: Section

    @property
    def works(self) -> int:
        return sum(chapter.importe for chapter in self.chapters)


@dataclass(frozen=True, slots=True)
class Stamp:
    """What became of an offer. Its PDF then opens with this, and leaves nothing to choose or to sign."""

    heading: str
    facts: Sequence[str]


def outline_of(budget: BudgetResult) -> Outline:
    """The discount is taken out of its chapter, since it applies to them all."""
    chapters = by_chapter(partida for partida in budget.charged if partida.key != DISCOUNT_KEY)
    return Outline(
        [Section(f"{n:02}", chapter.capitulo.label, chapter.partidas) for n, chapter in enumerate(chapters, start=1)],
        next((partida for partida in budget.charged if partida.key == DISCOUNT_KEY), None),
        Section("OP", "Opcionales, no incluidos en el total", budget.opcionales),
    )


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


def remarks(partida: Partida) -> str:
    """Where a line goes, how it was measured and who brings the material."""
    parts = [
        partida.estancia,
        partida.medicion,
        "medición estimada" if partida.estimada else "",
        "material aportado por el cliente" if partida.aporta_cliente else "",
    ]
    text = " · ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def split_of(partida: Partida) -> str:
    if partida.importe <= 0 or not partida.material_share:
        return ""
    if partida.material_share == 100:
        return "Solo material"
    return f"Materiales {euros(partida.materiales)} · mano de obra {euros(partida.mano_de_obra)}"


def terms_of(offer: Offer) -> dict[str, str]:
    budget, notice = offer.budget, notice_of(offer)
    starts, ends = (long_date(day) if day else "por acordar" for day in (offer.starts_on, offer.ends_on))
    terms = {
        "Plazo": f"Inicio aproximado: {starts}. Fin aproximado: {ends}.",
        "Validez": f"Esta oferta vale hasta el {long_date(offer.valid_until)}.",
        "Impuestos": budget.impuesto.motivo,
        "Garantía": offer.guarantee or "La que establece la ley.",
        "Mediciones": ESTIMATES if any(partida.estimada for partida in budget.partidas) else "",
        "Cambios": CHANGES,
        "Desistimiento": notice.summary if notice else "",
        "Observaciones": offer.notes,
    }
    return {heading: text for heading, text in terms.items() if text}


def long_date(day: date) -> str:
    with override("es"):
        return format_date(day, r"j \d\e F \d\e Y").lower()
