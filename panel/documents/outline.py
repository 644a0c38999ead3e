"""What the three formats share: the numbering of an offer's lines, and the words that go with them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from plano.budget.money import euros, figure
from plano.budget.result import DISCOUNT_KEY, BudgetResult, Partida, by_chapter
from voice.quotes.offer import Offer

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_EMOJI = re.compile(
    r"[\U0001f000-\U0001faff\U000e0020-\U000e007f\u2600-\u27bf\u2b00-\u2bff\u23e9-\u23ff\ufe0f\u200d\u20e3]"
)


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


def one_line(text: str) -> str:
    return " ".join(without_emoji(printable(text)).split())


def printable(text: str) -> str:
    """With no control characters but line breaks."""
    return _CONTROL.sub(" ", unicodedata.normalize("NFC", "\n".join(text.splitlines())))


def without_emoji(text: str) -> str:
    """Neither the PDF's fonts nor BC3's code page has them, and a gap reads better than an empty box."""
    return re.sub(" {2,}", " ", _EMOJI.sub("", text)).strip()
