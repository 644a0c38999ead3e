"""The engine's lines in a builder's words, from `data/wording.toml`. What a firm has named itself keeps its name."""

import re
from dataclasses import dataclass
from string import digits

from plano.budget.lines import SUPPLY
from plano.budget.result import Partida
from plano.budget.vocabulary import Calidad
from plano.catalog.starter_book import starter_book, starter_table

_LABOUR = ": solo mano de obra"
# What the engine adds to a label: a percentage or a note on the price, which go, and a place or a size, which stay.
_LABEL = re.compile(rf"(.*?)(?:{_LABOUR})?(?: \([-\d,]+ %\))?((?:, en el techo)?(?: \([^()]*\))*)", re.DOTALL)
_SUPPLY_AND = re.compile(r"^Suministro [ye] (\w)")


@dataclass(frozen=True, slots=True)
class WorkWording:
    title: str
    includes: str = ""
    fitted: str = ""
    """For a material, the title of the one line that it makes with its fitting."""


def wording_of(line: Partida) -> WorkWording:
    kind, _, key = line.rate.ref.partition(":") if line.rate else ("", "", "")
    label, detail = _LABEL.fullmatch(line.label).groups()  # type: ignore[union-attr]
    if line.key.endswith(f".{SUPPLY}"):
        return _material(line, key, label, detail)
    title, includes = "", ""
    if label == _starter_label(kind, key):
        entry = key.rpartition(".")[0] if kind == "articulo" else key.partition(":")[0]
        title, includes = starter_table("wording")[kind].get(entry, ("", ""))
    if not title:
        return WorkWording(line.label, includes)
    title = title.format(_lowered(label).removesuffix(", colocado")) + detail
    if line.aporta_cliente or _LABOUR in line.label:
        return WorkWording(_SUPPLY_AND.sub(lambda start: start[1].upper(), title))
    return WorkWording(title, includes)


def _material(line: Partida, codigo: str, label: str, detail: str) -> WorkWording:
    # A firm's own item may start with a brand, which has to keep its capital.
    name = _lowered(label) if label == _starter_label("articulo", codigo) else f"«{label}»"
    titles = starter_table("wording")["fitted"]
    place = line.key.partition(".")[0].rstrip(digits)
    fitted = (titles.get(f"{line.work}.{place}") or titles.get(line.work, titles["usual"])).format(name + detail)
    return WorkWording(line.label if line.aporta_cliente else f"Suministro de {name}{detail}", fitted=fitted)


def _starter_label(kind: str, key: str) -> str | None:
    book, name = starter_book(), key.partition(":")[0]
    if kind == "articulo":
        return book.items[key].nombre if key in book.items else None
    entry = {
        "obra": book.works.get((name, Calidad.MEDIA)),
        "extra": book.recipes.get(name),
        "ajuste": book.ajustes.get(name),
    }.get(kind)
    return entry.label if entry else None


def _lowered(name: str) -> str:
    return name[:1].lower() + name[1:]
