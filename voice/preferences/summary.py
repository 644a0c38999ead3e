"""How complete a customer's account is, and what it comes to in a sentence or two."""

from collections.abc import Sequence

from plano.budget.money import figure
from plano.budget.prices import PriceBook
from plano.budget.prose import in_passing, listed
from plano.budget.rooms import FEWEST_ROOMS_OF_HOME
from plano.budget.vocabulary import Calidad, TipoReforma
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
    signals += sum(bool(job.words) for job in prefs.actuaciones)
    if not signals:
        return "baja"
    return "alta" if signals >= CLEAR_SIGNALS and CRITICAL.isdisjoint(missing) else "media"


def summary(prefs: AbstractedPreferences, book: PriceBook) -> str:
    quality = f"en calidad {prefs.calidad_global.label.lower()}"
    charged = [job for job in prefs.actuaciones if not job.opcional]
    jobs = [job.label for job in charged if not job.whole] + [line.label for line in prefs.own_lines]
    items = [book.items[choice.codigo].nombre for choice in prefs.materials]
    if not (charged or jobs):
        return "Nada de lo que pide tiene precio todavía."
    if whole := _renovated(prefs):
        opening, wanted = _first_few(whole, "estancias").capitalize(), [*jobs, *items]
    else:
        opening, wanted = f"Solo {_first_few(_lowered(jobs), 'trabajos')}", items
    return f"{opening}, {quality}." + (f" Pide {_first_few(_lowered(wanted), 'cosas')}." if wanted else "")


def _renovated(prefs: AbstractedPreferences) -> list[str]:
    whole = prefs.whole_rooms
    rooms = [room for room in prefs.rooms if room.id in whole]
    home = sum(room.in_home for room in rooms) >= FEWEST_ROOMS_OF_HOME
    sized = [(TipoReforma.INTEGRAL.label, prefs.home_m2)] if home else []
    sized += [(room.name, room.area) for room in rooms if not (home and room.in_home)]
    return [f"{name} de {figure(m2)} m²" if m2 else name for name, m2 in sized]


def _lowered(labels: Sequence[str]) -> list[str]:
    return list(map(in_passing, dict.fromkeys(labels)))


def _first_few(names: Sequence[str], noun: str, most: int = 5) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} y {len(names) - most + 1} {noun} más"
    return listed(names)
