"""A change, in words that the firm and the client can both read."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from plano.budget.money import euros, figure, from_json_number
from plano.budget.prose import listed
from plano.budget.rooms import job_name
from plano.budget.vocabulary import Calidad, Categoria, Extension, Unidad, Urgencia
from plano.budget.wire import Json
from voice.preferences.changes import CLEAR, EXCLUSIONS, EXTENSION, HEIGHT, JOBS, OWN_LINES, ROOMS, SET, Change
from voice.preferences.labels import in_a_sentence
from voice.preferences.materials import materials_of
from voice.preferences.shapes import AbstractedPreferences, Setting
from voice.quotes.price_moves import BY_PERCENT, TO_TOTAL, UNIT_PRICE
from voice.quotes.recalculation import DISCOUNT, LINES


@dataclass(frozen=True)
class Wording:
    before: AbstractedPreferences
    after: AbstractedPreferences
    setting: Setting
    line_labels: Mapping[str, str]

    def describe(self, change: Change) -> str:
        value, adds = change.value, change.op == SET
        param, _, surface = change.param.partition(".")
        wordings: dict[str, Callable[[], str]] = {
            JOBS: lambda: self._job(value) if adds else f"Quitar: {self._job_label(value)}",
            ROOMS: lambda: self._room(value) if adds else self._left_out(change),
            EXCLUSIONS: lambda: self._exclusion(value),
            EXTENSION: lambda: f"Pasar a {Extension(value).label.lower()}",
            HEIGHT: lambda: f"Techos de {_figure(value)} m",
            "calidadGlobal": lambda: f"Pasar a calidad {Calidad(value).label.lower()}",
            "m2Suelo": lambda: f"Superficie de {_figure(value)} m²",
            "urgencia": lambda: f"Plazo: {Urgencia(value).label.lower()}",
            "presupuestoTarget": lambda: f"Objetivo de {euros(value)}",
            "materialSelections": lambda: self._material(Categoria(surface), value),
            "materialesDescartados": lambda: f"{Categoria(value.split('.')[0]).label}: sin {_said(change)}",
            "ajustes": lambda: self._ajuste(value) if adds else f"Quitar: {self.setting.book.ajustes[value].label}",
            "estiloRender": lambda: f"{'Estilo' if adds else 'Sin estilo'} {_said(change)}",
            "porValorar": lambda: f"Valorar aparte «{value}»" if adds else f"Quitar: «{value}»",
            LINES: lambda: f"{'Incluir' if adds else 'Quitar'}: {self.line_labels[value]}",
            OWN_LINES: lambda: _own_line(value),
            "precios": lambda: self._price_move(change),
            DISCOUNT: lambda: f"Descuento del {_figure(value)} %" if adds else "Sin descuento",
        }
        return wordings[param]()

    def _price_move(self, change: Change) -> str:
        value = change.value
        if change.param == UNIT_PRICE:
            return f"Precio de {euros(value['precio'])}: {self.line_labels[value['key']]}"
        keys = value.get("conceptos")
        labels = [f"«{label}»" for label in dict.fromkeys(self.line_labels[key] for key in keys or ())]
        what = "todos los precios" if keys is None else listed(labels) if len(labels) < 3 else f"{len(keys)} conceptos"
        if scope := value.get("ambito"):
            what = f"{what} ({scope})"
        if change.param == BY_PERCENT:
            percent = value["porcentaje"]
            return f"{'Subir' if percent > 0 else 'Bajar'} un {_figure(abs(percent))} % {what}"
        amount = f"{euros(abs(value['importe']))} {'con' if value['conImpuestos'] else 'antes de'} impuestos"
        if change.param == TO_TOTAL:
            return f"Dejar el presupuesto en {amount}"
        if value["importe"] > 0:
            return f"Subir {amount}, entre {what}" if keys is None else f"Subir {amount}: {what}"
        return f"Descontar {amount}" if keys is None else f"Bajar {amount}: {what}"

    def _job_label(self, job_id: str) -> str:
        job = self.before.job(job_id)
        return job.label if job else job_id

    def _job(self, value: Json) -> str:
        held = self.before.job(value.get("id", ""))
        recipe = self.setting.book.recipes[held.key if held else value["key"]]
        quantity, where = value.get("cantidad"), self._where(value.get("estancias", ()))
        if held and value.keys() == {"id"}:
            return f"Se mantiene: {recipe.label}"
        if held and where:
            return f"{recipe.label}: solo en {where.strip(' ()')}"
        if value.get("aportaCliente"):
            return f"El material lo pone el cliente: {in_a_sentence(recipe.label)}{where}"
        if quantity is None:
            name = recipe.label + (", con su cantidad medida" if held and "cantidad" in value else "")
        elif recipe.unidad is Unidad.UD:
            name = f"{_figure(quantity)} × {recipe.label}" if held or quantity != 1 else recipe.label
        else:
            name = f"{recipe.label}, {_figure(quantity)} {recipe.unidad.label}"
        if (price := value.get("precio")) is not None:
            lump = value.get("tantoAlzado", held and held.lump) or (recipe.unidad is Unidad.UD and quantity == 1)
            name += f" por {euros(price)}" if lump else f" a {euros(price)}/{recipe.unidad.label}"
        verb = "Cambiar a" if held and value.keys() & {"cantidad", "precio"} else "Incluir"
        return f"{'Dejar como opcional' if value.get('opcional') else verb}: {name}{where}"

    def _exclusion(self, value: Json) -> str:
        recipe, where = self.setting.book.recipes.get(value["key"]), self._where(value["estancias"])
        work = self.setting.book.works.get((value["key"], Calidad.MEDIA))
        label = named.label if (named := recipe or work) else value["key"].replace("_", " ")
        if any(job.key == value["key"] for job in self.before.actuaciones):
            return f"Quitar: {label}{where}"
        return f"Dejar fuera: {in_a_sentence(label.split(', ')[0])}{where}"

    def _room(self, value: Json) -> str:
        name = next((room.name for room in self.after.rooms if room.id == value["id"]), value["id"])
        size = value.get("m2") and f"{_figure(value['m2'])} m²"
        if "tipo" in value:
            return " de ".join(filter(None, [f"Añadir estancia: {name.lower()}", size]))
        if "entera" in value:
            return f"{name}: {(Extension.COMPLETA if value['entera'] else Extension.PARCIAL).label.lower()}"
        facts = [
            size and f"superficie de {size}",
            value.get("alto") and f"techo de {_figure(value['alto'])} m",
            value.get("calidad") and f"calidad {Calidad(value['calidad']).label.lower()}",
        ]
        return f"{name}: {', '.join(filter(None, facts))}"

    def _left_out(self, change: Change) -> str:
        ids = change.value if change.op == CLEAR else [change.value]
        return f"Dejar fuera: {job_name([room for room in self.before.measured_rooms if room.id in ids]).lower()}"

    def _material(self, surface: Categoria, value: Json | None) -> str:
        materials = materials_of(self.setting.lexicon, self.setting.book)
        if not (value and (item := materials.item_for(surface, value["material"], self.after.calidad_global))):
            return f"{surface.label}: el material habitual"
        return f"Cambiar a: {item.nombre}{self._where(value['estancias'])}"

    def _ajuste(self, value: Json) -> str:
        return f"Incluir: {self.setting.book.ajustes[value['key']].label}{self._where(value['estancias'])}"

    def _where(self, ids: Iterable[str]) -> str:
        """Nothing where it is the only room that the form declares."""
        rooms = [room for room in self.after.measured_rooms if room.id in ids]
        declared = [room.id for room in self.after.rooms if not room.added]
        obvious = len(rooms) == 1 and declared == [rooms[0].id]
        return f" ({job_name(rooms).lower()})" if rooms and not obvious else ""


def _own_line(value: Json) -> str:
    price = euros(value["precio"])
    if value["cantidad"] == 1:
        return f"Incluir: {value['label']} por {price}"
    return f"Incluir: {value['label']}, {_figure(value['cantidad'])} {Unidad(value['unidad']).label} a {price}"


def _figure(number: float) -> str:
    return figure(from_json_number(number))


def _said(change: Change) -> str:
    return change.source.matched if change.source else str(change.value)
