"""Pure: a budget's lines as the client sees them. A work is one line, with its material and across its rooms."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from plano.budget.lines import SUPPLY, WASTE_PERCENT
from plano.budget.money import cents, euros, percent_of, two_places
from plano.budget.result import Medicion, Partida
from plano.budget.vocabulary import Origen, Unidad
from plano.catalog.wording import WorkWording
from voice.quotes.places import rooms_named

ELSEWHERE = "Otras zonas"
FEWEST_FOR_ALL = 4
"""Fewer rooms than this are quicker to name than to call "all"."""
_ROUNDED_OFF = Decimal("0.011")


@dataclass(frozen=True, slots=True)
class WorkLine:
    label: str
    cantidad: Decimal
    unidad: Unidad
    precio_unitario: int
    keys: tuple[str, ...] = ()
    """The keys of the partidas that this line stands for."""
    codigo: str = ""
    """The line's code in the file that it came from."""
    texto: str = ""
    place: str = ""
    material_share: Decimal = Decimal(0)
    mediciones: tuple[Medicion, ...] = ()
    """The firm's own measurement lines, or else the quantity in each room."""
    allowance: int | None = None
    estimada: bool = False
    aporta_cliente: bool = False
    por_valorar: bool = False

    @property
    def importe(self) -> int:
        """Always what a calculator gives, so it can be some cents off the sum of its partidas."""
        return cents(self.cantidad * self.precio_unitario)

    @property
    def materiales(self) -> int:
        return percent_of(self.importe, self.material_share)

    @property
    def mano_de_obra(self) -> int:
        return self.importe - self.materiales

    @property
    def description(self) -> str:
        """All that is said under its label."""
        notes = [self.place and f"{self.place}."]
        if self.aporta_cliente:
            notes.append("Material aportado por el cliente.")
        elif self.allowance is not None:
            notes.append(f"Material a elegir, hasta {euros(self.allowance)}/{self.unidad.label} sin impuestos.")
        between = " " if self.texto.endswith(".") and "\n" not in self.texto else "\n"
        return between.join(filter(None, [self.texto, " ".join(filter(None, notes))]))


class _Piece(NamedTuple):
    """A work in one room, with the material that it lays, if that is a partida apart."""

    work: Partida
    material: Partida | None
    label: str
    texto: str

    @property
    def partidas(self) -> tuple[Partida, ...]:
        return (self.material, self.work) if self.material else (self.work,)


def work_lines(
    partidas: Sequence[Partida], wording: Mapping[str, WorkWording], rooms: Sequence[str] = ()
) -> list[WorkLine]:
    """The client's lines for one chapter or option. `rooms` are all the job's; a sole one goes unsaid."""
    same: dict[Hashable, list[_Piece]] = {}
    for position, piece in enumerate(_pieces(partidas, wording)):
        same.setdefault(position if _stands_alone(piece.work) else _likeness(piece), []).append(piece)
    return [_line(pieces, rooms) for pieces in same.values()]


def as_listed(partida: Partida) -> WorkLine:
    """One partida by its own label, with the note on how it was measured."""
    return _line([_Piece(partida, None, partida.label, partida.texto or partida.medicion)], ())


def _stands_alone(partida: Partida) -> bool:
    return bool(partida.codigo or partida.por_valorar) or partida.origen is Origen.MANUAL


def _pieces(partidas: Sequence[Partida], wording: Mapping[str, WorkWording]) -> Iterator[_Piece]:
    worded = {line.key: line for line in partidas if line.key in wording and not _stands_alone(line)}
    materials = {
        key: material
        for key, work in worded.items()
        if (material := worded.get(f"{key}.{SUPPLY}")) and _is_laid_by(material, work)
    }
    laid = {material.key for material in materials.values()}
    for line in partidas:
        words = wording[line.key] if line.key in worded else WorkWording(line.label)
        if material := materials.get(line.key):
            is_labour = material.aporta_cliente or line.aporta_cliente
            label = words.title if material.aporta_cliente else wording[material.key].fitted
            texts = dict.fromkeys(filter(None, [material.texto, line.texto]))
            yield _Piece(line, material, label, "\n".join(texts) or ("" if is_labour else words.includes))
        elif line.key not in laid:
            yield _Piece(line, None, words.title, line.texto or words.includes)


def _is_laid_by(material: Partida, work: Partida) -> bool:
    """Whether a material and a work can share a line. Once a person parts their quantities, no one price fits."""
    with_waste = work.cantidad * (100 + WASTE_PERCENT) / 100
    follows = material.cantidad == work.cantidad or abs(material.cantidad - with_waste) <= _ROUNDED_OFF
    return follows and work.cantidad > 0 and material.unidad is work.unidad and not material.mediciones


def _likeness(piece: _Piece) -> Hashable:
    terms = [(p.unidad, p.precio_unitario, p.aporta_cliente, p.allowance, p.cantidad > 0) for p in piece.partidas]
    return piece.label, piece.texto, *terms


def _line(pieces: Sequence[_Piece], rooms: Sequence[str]) -> WorkLine:
    first, partidas = pieces[0], [partida for piece in pieces for partida in piece.partidas]
    works, importe = [piece.work for piece in pieces], sum(partida.importe for partida in partidas)
    cantidad = sum((work.cantidad for work in works), Decimal(0))
    price = sum(partida.precio_unitario for partida in first.partidas)
    if any(piece.material and piece.material.cantidad != piece.work.cantidad for piece in pieces):
        # The waste goes into the price, as builders quote it.
        price = cents(importe / cantidad)
    share = Decimal(first.work.material_share)
    if importe and len({partida.material_share for partida in partidas}) > 1:
        share = two_places(Decimal(100) * sum(partida.materiales for partida in partidas) / importe)
    return WorkLine(
        label=first.label,
        cantidad=cantidad,
        unidad=first.work.unidad,
        precio_unitario=price,
        keys=tuple(partida.key for partida in partidas),
        codigo=first.work.codigo,
        texto=first.texto,
        place=_place(works, rooms),
        material_share=share,
        mediciones=tuple(_measured(works)),
        allowance=next((p.allowance for p in first.partidas if p.allowance is not None), None),
        estimada=any(work.estimada for work in works),
        aporta_cliente=first.partidas[0].aporta_cliente,
        por_valorar=first.work.por_valorar,
    )


def _place(works: Sequence[Partida], rooms: Sequence[str]) -> str:
    names = list(dict.fromkeys(work.estancia or ELSEWHERE for work in works))
    if names == [ELSEWHERE]:
        return ""
    if len(rooms) == 1 and names == list(rooms) and not _stands_alone(works[0]):
        return ""
    if len(rooms) >= FEWEST_FOR_ALL and set(names) == set(rooms):
        return "En todas las estancias"
    return f"En {rooms_named(names, rooms)}"


def _measured(works: Sequence[Partida]) -> Iterator[Medicion]:
    if len(works) == 1:
        yield from works[0].mediciones
        return
    for work in works:
        room = work.estancia or ELSEWHERE
        yield from (Medicion(room), *work.mediciones) if work.mediciones else [Medicion(room, work.cantidad)]
