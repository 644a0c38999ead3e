"""The take-off: which works a job needs and how much of each, before any price."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from plano.budget.inputs import BudgetInputs, Finish, RoomJob
from plano.budget.money import figure
from plano.budget.rooms import Room
from plano.budget.vocabulary import Categoria, ObraEstructural, TipoReforma, Trabajo

PAINT = "pintura"
SURFACE_WORKS = frozenset({"solado", "tarima", "alicatado", "encimera", "mobiliario", "griferia"})
"""Works whose own price is only the fitting of an item."""
WORKS_OF_SURFACE = {categoria: frozenset({categoria.value}) for categoria in Categoria} | {
    Categoria.SUELO: frozenset({"solado", "tarima"}),
    Categoria.PARED: frozenset({"alicatado", PAINT}),
}
STRIPPING = frozenset({"levantar_suelo", "picar_alicatado"})
RUBBLE_M3_PER_M2, SKIP_M3 = Decimal("0.05"), 5
UNITS_ML_PER_M2, UNITS_MIN_ML, UNITS_MAX_ML = Decimal("0.5"), Decimal("2.4"), Decimal(8)
VANITY_ML = Decimal("0.8")
WALL_OPENING_ML = 3
ONE = "Una unidad"


class Measurement(NamedTuple):
    work: str
    quantity: Decimal | int
    note: str
    room: Room | None = None
    finish: Finish | None = None
    estimated: bool = False


def take_off(inputs: BudgetInputs) -> list[Measurement]:
    """Chosen works first, then what the site needs because of them."""
    measured = [measurement for job in inputs.rooms for measurement in _room(job) if measurement.work not in job.kept]
    measured += _home(inputs.rooms)
    measured += _structural(inputs)
    measured += _site(measured)
    return [m for m in measured if m.quantity > 0]


def _room(job: RoomJob) -> Iterator[Measurement]:
    yield from _floor(job)
    yield from _walls(job)
    yield from _services(job)
    if job.room.wet:
        yield from _fittings(job)


def _on_floor(work: str, room: Room, finish: Finish | None = None) -> Measurement:
    return Measurement(work, room.area, room.floor_note, room, finish, room.estimated)


def _on_walls(work: str, room: Room, finish: Finish | None = None, quarters: int = 4) -> Measurement:
    part = {1: "Una pared de cuatro: ", 3: "Tres paredes de cuatro: ", 4: ""}[quarters]
    estimated = room.sides is None or quarters < 4
    return Measurement(work, room.wall_area * quarters / 4, part + room.wall_note, room, finish, estimated)


def _floor(job: RoomJob) -> Iterator[Measurement]:
    if Trabajo.SUELO not in job.trabajos:
        return
    room, finish = job.room, job.finishes.get(Categoria.SUELO)
    yield _on_floor("levantar_suelo", room)
    yield _on_floor("nivelar_suelo", room)
    yield _on_floor((finish and finish.work) or usual_work(Categoria.SUELO, room), room, finish)
    if not room.wet:
        yield Measurement("rodapie", room.perimeter, room.perimeter_note, room, estimated=room.sides is None)


def _walls(job: RoomJob) -> Iterator[Measurement]:
    room, finish = job.room, job.finishes.get(Categoria.PARED)
    work = (finish and finish.work) or ("alicatado" if finish else usual_work(Categoria.PARED, room))
    clad = 0
    if Trabajo.PARED in job.trabajos:
        if room.wet:
            yield _on_walls("picar_alicatado", room)
            yield _on_walls("enfoscado", room)
        elif room.in_home:
            yield _on_walls("enlucido", room)
        if work != PAINT:
            clad = 1 if finish and finish.accent and not room.wet else 4
            yield _on_walls(work, room, finish, clad)
    if Trabajo.PINTURA in job.trabajos:
        # Tiles that stay are not painted over, unless painting this very room is the job.
        paintable = work == PAINT or not room.wet or (job.limited and not room.in_home)
        if paintable and clad < 4:
            yield _on_walls(PAINT, room, finish if work == PAINT else None, 4 - clad)
        yield _on_floor("pintura_techo", room)


def usual_work(categoria: Categoria, room: Room) -> str:
    """The work that finishes a surface when nobody has chosen."""
    if categoria is Categoria.SUELO:
        return "solado" if room.wet else "tarima"
    if categoria is Categoria.PARED:
        return "alicatado" if room.wet else PAINT
    return categoria.value


def _services(job: RoomJob) -> Iterator[Measurement]:
    room = job.room
    if room.wet and Trabajo.FONTANERIA in job.trabajos:
        points = 4 if room.tipo is TipoReforma.BANO else 3
        yield Measurement("punto_agua", points, f"{points} tomas con su desagüe, lo habitual", room, estimated=True)
    if Trabajo.ELECTRICIDAD in job.trabajos:
        base = {TipoReforma.COCINA: 8, TipoReforma.SALON: 5}.get(room.tipo, 3)
        note = f"{base} puntos, más uno por cada 4 m² de {room.floor_note}"
        yield Measurement("punto_electrico", base + int(room.area // 4), note, room, estimated=True)


def _fittings(job: RoomJob) -> Iterator[Measurement]:
    room, finishes, trabajos = job.room, job.finishes, job.trabajos
    kitchen = room.tipo is TipoReforma.COCINA
    if kitchen:
        run = min(max(room.area * UNITS_ML_PER_M2, UNITS_MIN_ML), UNITS_MAX_ML)
        note = f"0,5 ml por m² de {room.floor_note}, entre {figure(UNITS_MIN_ML)} y {figure(UNITS_MAX_ML)} ml"
    else:
        run, note = VANITY_ML, "Un mueble de lavabo de 80 cm"
    if {Trabajo.MOBILIARIO, Trabajo.SANITARIOS} & trabajos:
        yield Measurement("desmontaje", 1, "Muebles y aparatos de la estancia", room)
    if Trabajo.MOBILIARIO in trabajos:
        yield Measurement("mobiliario", run, note, room, finishes.get(Categoria.MOBILIARIO), estimated=True)
    if Trabajo.ENCIMERA in trabajos and (kitchen or Categoria.ENCIMERA in finishes):
        yield Measurement("encimera", run, note, room, finishes.get(Categoria.ENCIMERA), estimated=True)
    if Trabajo.SANITARIOS in trabajos:
        for work in ["fregadero"] if kitchen else ["inodoro", "lavabo", "plato_ducha"]:
            yield Measurement(work, 1, ONE, room)
    if Trabajo.GRIFERIA in trabajos:
        taps, note = (1, "El grifo del fregadero") if kitchen else (2, "Los grifos del lavabo y de la ducha")
        yield Measurement("griferia", taps, note, room, finishes.get(Categoria.GRIFERIA))


def _home(jobs: Sequence[RoomJob]) -> Iterator[Measurement]:
    """What only a whole home needs."""
    jobs = [job for job in jobs if job.room.in_home]

    def throughout(trabajo: Trabajo) -> bool:
        return 2 * sum(trabajo in job.trabajos for job in jobs) > len(jobs)

    if throughout(Trabajo.ELECTRICIDAD):
        yield Measurement("cuadro_electrico", 1, "Uno por vivienda")
        yield Measurement("telecomunicaciones", 1, "Una por vivienda")
    if throughout(Trabajo.FONTANERIA):
        yield Measurement("red_fontaneria", 1, "Una por vivienda")
    chased = [job.room for job in jobs if Trabajo.ELECTRICIDAD in job.trabajos]
    yield _on_all_floors("retirar_instalaciones", chased)
    yield _on_all_floors("ayudas", chased)
    yield from (_on_floor("enlucido_techo", room) for room in chased)
    yield _on_all_floors("coordinacion", [job.room for job in jobs if not job.limited])


def _on_all_floors(work: str, rooms: Sequence[Room]) -> Measurement:
    area = sum((room.area for room in rooms), Decimal(0))
    return Measurement(work, area, f"{figure(area)} m² de obra", estimated=any(room.assumed for room in rooms))


def _structural(inputs: BudgetInputs) -> Iterator[Measurement]:
    for obra in inputs.obras_estructurales or ([ObraEstructural.TABIQUE] if inputs.estructural else []):
        if obra is ObraEstructural.MURO_CARGA:
            yield Measurement(obra.value, WALL_OPENING_ML, f"Un hueco de {WALL_OPENING_ML} m", estimated=True)
            yield Measurement("proyecto", 1, "Lo exige un muro de carga")
        else:
            count = inputs.tabiques if obra is ObraEstructural.TABIQUE else 1
            yield Measurement(obra.value, count, "De tamaño habitual", estimated=True)


def _site(measured: Sequence[Measurement]) -> list[Measurement]:
    rooms = list({m.room.id: m.room for m in measured if m.room}.values())
    stripped = sum((m.quantity for m in measured if m.work in STRIPPING), Decimal(0))
    rubble = stripped * RUBBLE_M3_PER_M2
    note = f"{figure(rubble)} m³ de escombro de {figure(stripped)} m² levantados, a {SKIP_M3} m³ por contenedor"
    return [
        _on_all_floors("proteccion", rooms),
        Measurement("contenedor", math.ceil(rubble / SKIP_M3), note, estimated=True),
        _on_all_floors("limpieza", rooms),
    ]
