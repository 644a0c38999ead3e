"""A change, in words that the firm and the client can both read."""

from plano.budget.money import euros, figure, from_json_number
from plano.budget.prices import PriceBook
from plano.budget.vocabulary import Calidad, Categoria, ObraEstructural, TipoReforma, Urgencia
from plano.budget.wire import Json
from voice.preferences.changes import SET, Change
from voice.preferences.limit_names import limit_name
from voice.preferences.supplies import supply_of
from voice.quotes.recalculation import DISCOUNT, LINES, ROOMS


def describe(change: Change, book: PriceBook, item_name: str, line_labels: dict[str, str]) -> str:
    value, adds = change.value, change.op == SET
    param, _, part = change.param.partition(".")
    details = value if isinstance(value, dict) else {}
    key = details.get("key") or details.get("obra") or str(value)
    names = {name: extra.label for name, extra in book.extras.items()}
    names |= {name: rule.label for name, rule in book.ajustes.items()}
    names |= dict(ObraEstructural.choices())
    name = (line_labels if param == LINES else names).get(key, key.replace("_", " "))
    count = f"{details['cantidad']} × " if details.get("cantidad") else ""
    wordings = {
        "calidadGlobal": lambda: f"Pasar a calidad {Calidad(value).label.lower()}",
        "m2Suelo": lambda: f"Superficie de {figure(from_json_number(value))} m²",
        "urgencia": lambda: f"Plazo: {Urgencia(value).label.lower()}",
        "presupuestoTarget": lambda: f"Objetivo de {euros(value)}",
        "materialSelections": lambda: (
            f"Cambiar a: {item_name}" if adds else f"{Categoria(part).label}: el material habitual"
        ),
        "materialesDescartados": lambda: f"{Categoria(key.split('.')[0]).label}: sin {_said(change)}",
        "alcance": lambda: f"{_scope(part, key) if adds else 'Volver a incluir'}: {(limit_name(key) or name).lower()}",
        "estiloRender": lambda: f"{'Estilo' if adds else 'Sin estilo'} {_said(change)}",
        "porValorar": lambda: f"Valorar aparte «{value}»",
        ROOMS: lambda: _room(value),
        DISCOUNT: lambda: f"Descuento del {figure(from_json_number(value))} %" if adds else "Sin descuento",
    }
    verb = ("Dejar como opcional" if details.get("opcional") else "Incluir") if adds else "Quitar"
    text = wordings[param]() if param in wordings else f"{verb}: {count}{name}"
    rooms = [TipoReforma(room).label.lower() for room in details.get("estancias") or [details.get("estancia")] if room]
    return f"{text} ({', '.join(rooms)})" if rooms else text


def _scope(part: str, obra: str) -> str:
    if supply_of(obra):
        return "El material lo pone el cliente"
    return "La obra abarca" if part == "solo" else "Dejar fuera"


def _room(room: Json) -> str:
    size = f"{figure(from_json_number(room['m2']))} m²" if room["m2"] else ""
    if room["nueva"]:
        return " de ".join(filter(None, [f"Añadir estancia: {room['nombre'].lower()}", size]))
    return f"{room['nombre']}: superficie de {size}"


def _said(change: Change) -> str:
    return change.source.matched if change.source else str(change.value)
