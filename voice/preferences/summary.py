"""How complete a customer's account is, and what it comes to in a sentence or two."""

from collections.abc import Sequence

from plano.budget.money import figure
from plano.budget.prices import PriceBook
from plano.budget.prose import listed
from plano.budget.vocabulary import Calidad
from voice.preferences.shapes import AbstractedPreferences, RawCallData

CRITICAL = frozenset({"m2Suelo", "calidad"})
CLEAR_SIGNALS = 2


def missing_fields(prefs: AbstractedPreferences, raw: RawCallData) -> list[str]:
    known = {
        "m2Suelo": prefs.m2_suelo is not None,
        "calidad": raw.calidad is not None
        or prefs.calidad_global is not Calidad.MEDIA
        or any(proof.campo == "calidadGlobal" for proof in prefs.evidencias),
        "estructural": raw.estructural is not None or prefs.estructural,
        "urgencia": prefs.urgencia is not None,
        "presupuestoTarget": prefs.presupuesto_target is not None,
        "tasteText": bool(raw.taste_text.strip()),
    }
    return [name for name, is_known in known.items() if not is_known]


def confidence(prefs: AbstractedPreferences, missing: Sequence[str]) -> str:
    signals = sum(proof.campo != "porValorar" for proof in prefs.evidencias)
    if not signals:
        return "baja"
    return "alta" if signals >= CLEAR_SIGNALS and CRITICAL.isdisjoint(missing) else "media"


def summary(prefs: AbstractedPreferences, raw: RawCallData, book: PriceBook) -> str:
    rooms = [f"{room.tipo.label}{f' de {figure(room.m2)} m²' if room.m2 else ''}" for room in prefs.estancias(raw)]
    job = f"{_first_few(rooms, 'estancias').capitalize()}, en calidad {prefs.calidad_global.label.lower()}"
    wanted = [
        *(book.extras[element.key].label for element in prefs.elementos if not element.opcional),
        *(book.items[choice.codigo].nombre for choice in prefs.materials),
        *(obra.label for obra in prefs.obras_estructurales),
    ]
    # What follows a name's comma would read as another item of the list.
    names = [name[:1].lower() + name[1:].split(", ")[0] for name in dict.fromkeys(wanted)]
    wishes = f" Pide {_first_few(names, 'cosas')}." if wanted else ""
    return f"{job}{', con la obra limitada' if prefs.only else ''}.{wishes}"


def _first_few(names: Sequence[str], noun: str, most: int = 5) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} y {len(names) - most + 1} {noun} más"
    return listed(names)
