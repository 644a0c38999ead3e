"""Pure: the job in a few sentences, the size of its rooms, and what the client asked to leave out."""

from collections.abc import Iterator, Mapping, Sequence

from plano.budget.money import figure
from plano.budget.prices import PriceBook
from plano.budget.prose import in_passing, listed
from plano.budget.result import SITE, BudgetResult
from plano.budget.rooms import OUTDOOR, Room
from plano.budget.vocabulary import Calidad, Unidad
from plano.catalog.starter_book import starter_table
from voice.preferences.labels import in_a_sentence, job_noun
from voice.preferences.shapes import AbstractedPreferences, Actuacion
from voice.quotes.places import rooms_named

FEWEST_ROOMS_OF_HOME = 3
MOST_NAMED = 8


def summary_of(prefs: AbstractedPreferences, budget: BudgetResult) -> str:
    """A summary of the jobs that are still charged. A quote with lines of its own is not described by them alone."""
    charged = {line.actuacion for line in budget.charged if line.importe >= 0}
    jobs = [job for job in prefs.actuaciones if job.id in charged]
    if not jobs:
        return ""
    rooms = {room.id: room for room in prefs.measured_rooms}
    whole = [rooms[key] for key in rooms if any(job.whole and key in job.rooms for job in jobs)]
    more = not charged <= {SITE, *(job.id for job in jobs)}
    if whole:
        ids, parts = {room.id for room in whole}, [job for job in jobs if not job.whole]
        apart = [_named(job, rooms) for job in parts if not ids.issuperset(job.rooms)]
        within = _few([_named(job, {}) for job in parts if ids.issuperset(job.rooms)], more=more and not apart)
        sentences = [
            f"Reforma completa de {_renovated(whole, prefs)}.",
            within and f"Incluye: {within}.",
            f"Además: {_few(apart, more=more)}." if apart else "",
        ]
    else:
        places = {_where(job, rooms) for job in jobs}
        shared = places.pop() if len(jobs) > 1 == len(places) else ""
        others = _few([_named(job, {} if shared else rooms) for job in jobs], more=more)
        opening = "Trabajos" if more or len(jobs) > 1 else "Trabajo"
        sentences = [f"{opening} en {shared}: {others}." if shared else f"{opening}: {others}."]
    # The usual quality says nothing about a repair.
    if whole or prefs.calidad_global is not Calidad.MEDIA:
        sentences.append(_quality(prefs, rooms))
    return " ".join(filter(None, [*sentences, _look(prefs.estilo_render)]))


def left_out(prefs: AbstractedPreferences, budget: BudgetResult, book: PriceBook) -> Iterator[str]:
    """What was ruled out and has not come back as a line since."""
    names = {room.id: room.name for room in prefs.measured_rooms}
    for exclusion in prefs.exclusions:
        entry = book.recipes.get(exclusion.key) or book.works.get((exclusion.key, Calidad.MEDIA))
        if not entry:
            continue
        steps = getattr(entry, "steps", ())
        works = {exclusion.key, *(step.work for step in steps if step.main)}
        rooms = [names[room] for room in exclusion.rooms if room in names]
        lines = [line for line in budget.partidas if not rooms or line.estancia in ("", *rooms)]
        if not any(line.work in works or line.actuacion == exclusion.key for line in lines):
            name = job_noun(entry.label, several=False)
            where = f" ({rooms_named(rooms, list(names.values()))})" if rooms and len(names) > 1 else ""
            yield f"{name[:1].upper()}{name[1:]}{where}."


def room_sizes(prefs: AbstractedPreferences) -> Iterator[str]:
    """Each room's size, for the annex of measurements. An asterisk marks an estimate."""
    for room in prefs.touched_rooms:
        sides = " × ".join(map(figure, room.sides or ()))
        floor = f"{figure(room.area)}{'*' * room.estimated} m²" + (sides and f" ({sides} m)")
        walls = f", {figure(room.perimeter)}{'*' * (not sides)} m de perímetro y {figure(room.height)} m de alto"
        yield f"{room.name}: {floor}{'' if room.tipo in OUTDOOR else walls}."


def _renovated(rooms: Sequence[Room], prefs: AbstractedPreferences) -> str:
    home = [room for room in rooms if room.in_home]
    if len(home) < FEWEST_ROOMS_OF_HOME or len(home) < sum(room.in_home for room in prefs.rooms):
        return listed([_sized(room) for room in rooms])
    names = [room.name for room in home]
    size = f" de {figure(prefs.home_m2)} m²" if prefs.home_m2 else ""
    apart = [_sized(room) for room in rooms if not room.in_home]
    return listed([f"vivienda{size} ({rooms_named(names, names)})", *apart])


def _sized(room: Room) -> str:
    return in_a_sentence(room.name) + ("" if room.estimated else f" de {figure(room.area)} m²")


def _named(job: Actuacion, rooms: Mapping[str, Room]) -> str:
    name = job_noun(job.label, several=job.unidad is Unidad.UD and job.cantidad > 1)
    return f"{name} ({where})" if (where := _where(job, rooms)) else name


def _where(job: Actuacion, rooms: Mapping[str, Room]) -> str:
    """A home's rooms may be a guess, so all of them are not listed."""
    home = {key for key, room in rooms.items() if room.in_home}
    if len(home) >= FEWEST_ROOMS_OF_HOME and home == set(job.rooms):
        return "toda la vivienda"
    places = [rooms[room].name for room in job.rooms if room in rooms]
    return rooms_named(places, [room.name for room in rooms.values()]) if places else ""


def _few(names: Sequence[str], *, more: bool) -> str:
    names = list(dict.fromkeys(names))
    is_partial = bool(names) and (more or len(names) > MOST_NAMED)
    return listed([*names[:MOST_NAMED], "los demás trabajos que se detallan"] if is_partial else names)


def _quality(prefs: AbstractedPreferences, rooms: Mapping[str, Room]) -> str:
    apart = [
        f"; {room.calidad.label.lower()} en {in_passing(room.name)}"
        for room in rooms.values()
        if room.calidad and room.calidad is not prefs.calidad_global
    ]
    return f"Calidad {prefs.calidad_global.label.lower()}{''.join(apart)}."


def _look(wanted: Sequence[str]) -> str:
    words = starter_table("wording")
    known = {key for kind in ("estilo", "ambiente", "tono") for key in words[kind]}
    own = {key: key.replace("_", " ") for key in wanted if key not in known}
    kinds = {"estilo": words["estilo"] | own, "ambiente": words["ambiente"], "tonos": words["tono"]}
    named = {kind: [labels[key] for key in wanted if key in labels] for kind, labels in kinds.items()}
    text = "; ".join(f"{kind} {listed(labels)}" for kind, labels in named.items() if labels)
    return text and f"{text[0].upper()}{text[1:]}."
