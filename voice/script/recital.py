"""The job in the agent's words: to confirm it, to say what an answer changed, and to read it back."""

from collections.abc import Iterable

from plano.budget.money import figure
from plano.budget.prose import in_passing, listed
from plano.budget.vocabulary import Categoria, Medida, TipoReforma, Unidad
from voice.preferences.extractor import is_a_stand_in
from voice.preferences.labels import in_a_sentence, is_action, job_noun
from voice.preferences.materials import materials_of
from voice.preferences.shapes import Actuacion
from voice.script import wording
from voice.script.blocks import IS_IT_RIGHT, READING_BACK
from voice.script.job import HOME, CallJob

MOST_CONFIRMED = 4
"""The first question names this many jobs; the last one names them all."""
_UNITS = {Unidad.M2: " metros cuadrados", Unidad.ML: " metros"}
_SURFACES = {
    Categoria.SUELO: "el suelo",
    Categoria.PARED: "las paredes",
    Categoria.ENCIMERA: "la encimera",
    Categoria.GRIFERIA: "la grifería",
}
_ORDINALS = ("", "", "segundo", "tercer", "cuarto", "quinto", "sexto")


def say_place(job: CallJob, place: str) -> str:
    room = job.room(place)
    alike = [other.id for other in job.prefs.rooms if other.tipo is room.tipo]
    number = alike.index(place) + 1 if place in alike else 1
    if room.nombre:
        return f"la zona de {room.nombre.lower()}"
    if number == 1 or room.tipo is TipoReforma.OTRO:
        return wording.ROOMS[room.tipo]
    article, noun = wording.ROOMS[room.tipo].split(" ", 1)
    if article == "el" and number < len(_ORDINALS):
        return f"el {_ORDINALS[number]} {noun}"
    return f"{article} {noun} número {number}"


def confirmation(job: CallJob) -> str:
    works = [_work(job, each, placed=bool(job.wholes)) for each in job.works] + _unpriced(job)
    if len(works) > MOST_CONFIRMED:
        works[MOST_CONFIRMED - 1 :] = [f"{len(works) - MOST_CONFIRMED + 1} trabajos más"]
    if job.wholes:
        elsewhere = any(not job.prefs.whole_rooms.issuperset(each.rooms) for each in job.works)
        besides = f", y además {listed(works)}" if elsewhere else ""
        return f"Quieres reformar por completo {_renovated(job)}{besides}. {IS_IT_RIGHT}"
    where = _sized(job, job.sites).replace("la vivienda completa", "la vivienda")
    if works and where == wording.ROOMS[TipoReforma.OTRO]:
        return f"No es una reforma completa, sino solo esto: {listed(works)}. {IS_IT_RIGHT}"
    if not works:
        return f"No es una reforma completa, sino algunos trabajos en {where}. {IS_IT_RIGHT}"
    pause = "," if "," in where else ""
    return f"No es una reforma completa. En {where}{pause} sería solo esto: {listed(works)}. {IS_IT_RIGHT}"


def summary(job: CallJob) -> str:
    prefs, missing = job.prefs, job.prefs.campos_faltantes
    works = listed([_work(job, each, placed=True, sized=True) for each in job.works])
    terms = [
        "calidad" not in missing and wording.say_calidad(prefs.calidad_global),
        prefs.urgencia and wording.say_urgencia(prefs.urgencia),
        prefs.presupuesto_target and f"hasta {wording.say_money(prefs.presupuesto_target)}",
    ]
    sentences = [
        job.wholes and f"reformar por completo {_renovated(job)}",
        works and (f"además, {works}" if job.wholes else f"solo esto: {works}"),
        prefs.materials and f"con {listed([*_materials(job).values()])}",
        _unpriced(job) and f"para valorar aparte: {listed(_unpriced(job))}",
        not (prefs.actuaciones or _unpriced(job)) and "unos trabajos que quedan por concretar",
        ", ".join(term for term in terms if term),
    ]
    return " ".join([READING_BACK, *(wording.sentence(str(words)) for words in sentences if words), IS_IT_RIGHT])


def difference(before: CallJob, after: CallJob) -> tuple[list[str], list[str]]:
    """What an answer has put in or changed, and what it has taken out."""
    old, new = _items(before), _items(after)
    noted = [
        words for name, words in new.items() if old.get(name) != words and not (name in old and name[0] == "material")
    ]
    dropped = [words for name, words in old.items() if name not in new]
    if ("estancia", HOME) in old and ("estancia", HOME) in new:
        was, now = before.prefs.whole_rooms, after.prefs.whole_rooms
        dropped += [f"reformar {say_place(after, room.id)}" for room in after.prefs.rooms if room.id in was - now]
    return noted, dropped


def _items(job: CallJob) -> dict[tuple[str, str], str]:
    whole = job.places(job.prefs.whole_rooms)
    items = {("estancia", place): f"reformar {say_place(job, place)}" for place in whole}
    items |= {("trabajo", each.id): _work(job, each, placed=True) for each in job.works}
    items |= {("material", material): name for material, name in _materials(job).items()}
    return items | {("aparte", words): words for words in _unpriced(job)}


def _renovated(job: CallJob) -> str:
    whole = job.prefs.whole_rooms
    places = job.places(whole)
    said = _sized(job, places).replace("la vivienda completa", "la vivienda")
    if HOME not in places:
        return said
    spared = [say_place(job, room.id) for room in job.prefs.rooms if room.in_home and room.id not in whole]
    return f"{said}, menos {listed(spared)}" if spared else said


def _sized(job: CallJob, places: Iterable[str]) -> str:
    return wording.say_places([(say_place(job, place), job.sizes[place]) for place in places])


def _work(job: CallJob, each: Actuacion, *, placed: bool, sized: bool = False) -> str:
    count = each.quantity if each.unidad is Unidad.UD else None
    noun = job_noun(each.label, several=each.unidad is Unidad.UD and each.cantidad > 1)
    if count and count > 1:
        counts = noun != job_noun(each.label, several=False) and not is_action(noun)
        noun = f"{figure(count)} {noun}" if counts else f"{noun} ({figure(count)})"
    elif each.quantity and not count:
        noun = f"{noun} ({figure(each.quantity)}{_UNITS.get(each.unidad, '')})"
    elif each.length:
        noun = f"{noun} ({figure(each.length)} metros de largo)"
    notes = [
        each.part and each.part.label.lower(),
        each.supplied and "pones tú el material",
        each.opcional and "como opción",
    ]
    where = _where(job, each, sized) if placed else ""
    return noun + where + "".join(f" ({note})" for note in notes if note)


def _where(job: CallJob, each: Actuacion, sized: bool) -> str:
    """Nothing where there is one room, or where the rooms are only our guess at a count's."""
    places, recipe = job.places(each.rooms), job.setting.book.recipes[each.key]
    by_size = sized and not each.quantity and recipe.unidad is Unidad.M2 and recipe.medida is not Medida.UNIDAD
    is_spread = each.unidad is Unidad.UD and (HOME in places or (HOME in job.sites and len(places) > 1))
    has_one_place = job.wholes and (places == job.sites or (len(recipe.rooms) == len(places) == 1 and recipe.exclusive))
    if not places or is_spread or has_one_place:
        return ""
    said = _sized(job, places) if by_size and not job.wholes else listed([say_place(job, place) for place in places])
    if said == wording.ROOMS[TipoReforma.OTRO] and places == job.sites:
        return ""
    return f" en {said}".replace("la vivienda completa", "toda la vivienda")


def _materials(job: CallJob) -> dict[str, str]:
    """The item's name, by its surface and material, which a change of quality leaves as they are."""
    book, names = job.setting.book, {}
    for choice in job.prefs.materials:
        item = book.items[choice.codigo]
        material = materials_of(job.setting.lexicon, book).material_of(item) or item.codigo
        names[f"{choice.categoria}.{material}"] = _on_its_surface(in_passing(item.nombre), choice.categoria)
    return names


def _on_its_surface(name: str, surface: Categoria) -> str:
    label = surface.label.lower()
    return name if label[:5] in name or surface is Categoria.MOBILIARIO else f"{name} para {_SURFACES[surface]}"


def _unpriced(job: CallJob) -> list[str]:
    return [in_a_sentence(words) for words in job.prefs.por_valorar if not is_a_stand_in(words, job.prefs)]
