"""How complete a customer's account is, and what it comes to in a sentence or two."""

from collections.abc import Sequence

from plano.budget.money import figure
from plano.budget.prices import PriceBook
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
    size = f" de {figure(prefs.m2_suelo)} m²" if prefs.m2_suelo else ""
    more = f" y {len(raw.otras_estancias)} más" if raw.otras_estancias else ""
    job = f"{raw.tipo_reforma.label}{size}{more}, en calidad {prefs.calidad_global.label.lower()}"
    chosen = (book.items[choice.codigo] for choice in prefs.materials)
    wanted = [
        *(book.extras[element.key].label for element in prefs.elementos if not element.opcional),
        *(item.descriptor_render or item.nombre for item in chosen),
        *(obra.label for obra in prefs.obras_estructurales),
    ]
    wishes = f" Pide {_listed([name[:1].lower() + name[1:] for name in dict.fromkeys(wanted)])}." if wanted else ""
    return f"{job}{', con la obra limitada' if prefs.only else ''}.{wishes}"


def _listed(names: Sequence[str], most: int = 5) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} y {len(names) - most + 1} cosas más"
    return " y ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
