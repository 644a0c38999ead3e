"""Which rooms the job is in, and which of them are renovated whole, after an answer that names some."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from interpretation.renovation.brief import Actuacion, Brief, Manner, Place, SaidRoom, Stance
from interpretation.renovation.vocabulary import ROOM
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from plano.budget.measures import UNIT_OF
from plano.budget.rooms import OUTDOOR, Estancia
from plano.budget.vocabulary import Extension, TipoReforma, Unidad
from voice.preferences import shapes
from voice.preferences.changes import CLEAR, EXTENSION, JOBS, REMOVE, ROOMS, SET, Change
from voice.preferences.layout import HOME, Layout, rooms_at
from voice.preferences.wire import room_to_wire
from voice.script.blocks import AMENDING, Topic
from voice.script.cues import Cue, Hint, Utterance, telling
from voice.script.hearing.figures import sizes_in, tells_which
from voice.script.hearing.mentions import SlotValue, is_denied
from voice.script.job import CallJob

_AND_IN = re.compile(r"\by (?:(?:otr[oa]|un[oa]) )?(?:en )?(?:el|la) $")
_ANOTHER_IN = re.compile(r"\botr[oa] (?:más )?(?:en|para) (?:el|la) ")
_A_RENOVATION = re.compile(r"\breforma (?:completa|integral|entera)\b")
_ONLY = re.compile(r"\b(?:solo|solamente)\b")
_DENIAL = sorted([Cue.NO, Cue.OTHER])
OPENING = frozenset({Topic.CONFIRMATION, Topic.AMENDMENT})


def scoped(answer: Utterance, topic: Topic, yes: bool | None, brief: Brief, job: CallJob) -> tuple[Brief, list[Change]]:
    """The changes to the rooms that only the question explains, and the brief without them.

    "No, el baño" to the first question puts the bathroom in the kitchen's place; "y el pasillo", when the job is to
    paint, is one more room to paint and no renovation.
    """
    objects = topic is Topic.AMENDMENT or (topic is Topic.CONFIRMATION and yes is False)
    brief = _with_another(brief, answer, job)
    brief = _without_the_denied(brief, answer, job) if topic in OPENING else brief
    wanted = [each for each in brief.actuaciones if each.stance is Stance.WANTED]
    works = _works(brief, job)
    if changes := _one_of_two(answer, works, job):
        return Brief(), changes
    brief, changes = _partly(answer, brief, job)
    if changes:
        return brief, changes
    if moved := _one_job_moved(answer, works, brief, job) or _elsewhere(answer, works, brief, job):
        return replace(brief, actuaciones=tuple(each for each in brief.actuaciones if each not in wanted)), moved
    adds = Hint.ADDING in answer.hints or bool(_listed(_new_rooms(brief, job), answer))
    repeats = not job.wholes and len(job.works) == 1 and bool(_ANOTHER_IN.search(answer.text.lower()))
    if repeats and all(each.key == job.works[0].key for each in works):
        return _once_more(brief, answer, job)
    named = _named(answer, brief, job, bare=(objects or (topic in OPENING and adds)) and not works)
    only = Hint.ONLY in answer.hints or any(each.manner is Manner.ONLY for each in wanted)
    only &= not (yes and Hint.ADDING in answer.hints)
    rest = replace(brief, actuaciones=tuple(each for each in brief.actuaciones if each in works or each not in wanted))
    # "El piso entero no, solo la cocina y el baño" denies the home, and not that those are renovated whole.
    narrows_the_home = bool(named and not works) and HOME.value in job.sites and bool(job.wholes)
    denies_whole = Hint.PARTIAL in answer.hints and (topic in OPENING or only) and not narrows_the_home
    if not named:
        changes = _extent(answer, topic, yes, works, job, objects=objects, only=only, denies_whole=denies_whole)
        return rest if any(change.param == EXTENSION for change in changes) else brief, changes
    only_places = yes and Hint.ADDING not in answer.hints and "reform" not in fold(answer.text)
    whole = not denies_whole and ((Hint.WHOLE in answer.hints and not only_places) or bool(job.wholes) or not job.works)
    is_new = any(not rooms_at(job.prefs, [room.place]) for room in named)
    measures = not is_new and any(room.m2 for room in named)
    spares = any(each.stance is Stance.DISCARDED and job.is_whole(each.key) for each in brief.actuaciones)
    replaces = only or ((objects or (spares and is_new)) and Hint.ADDING not in answer.hints and not measures)
    if only and works:
        # "Solo la cocina; en el baño, pintar", but not "la cocina entera y en el baño solo la ducha".
        replaces = objects or not any(each.manner is Manner.ONLY for each in works)
    if spares and whole and job.wholes and not only and len(job.sites) > 1:
        return brief, []  # One room for another, and the rest as they are.
    if whole and not replaces and all(room.place.tipo is not HOME for room in named):
        return brief, []
    if not whole and works:
        return rest, [Change(SET, EXTENSION, Extension.PARCIAL.value)] if job.wholes else []
    rest = replace(rest, actuaciones=tuple(each for each in rest.actuaciones if not job.is_whole(each.key)))
    return rest, list(
        _moving(named, works_in=[p for each in works for p in each.places], job=job, whole=whole, replaces=replaces)
    )


def _extent(
    answer: Utterance,
    topic: Topic,
    yes: bool | None,
    works: Sequence[Actuacion],
    job: CallJob,
    *,
    objects: bool,
    only: bool,
    denies_whole: bool,
) -> list[Change]:
    """An answer that names no room may make the job whole or partial, or put another in place of the only one."""
    says_whole = not works or any(token.text in ("completa", "entera") for token in answer.tokens)
    # "Sí, la casa entera" only says where the partial job goes.
    says_whole &= not yes or bool(_A_RENOVATION.search(fold(answer.text)))
    if topic in OPENING and Hint.WHOLE in answer.hints and says_whole and not (job.wholes or denies_whole):
        return [Change(SET, EXTENSION, Extension.COMPLETA.value)]
    held = {each.key for each in job.works}
    names_another = Hint.ADDING not in answer.hints and any(each.key not in held for each in works)
    instead = topic in OPENING and names_another
    # "No es eléctrico, es un calentador", and later "pensándolo bien, de gas no: ponme un termo".
    is_a_denial = answer.denies and (topic in OPENING or Cue.CORRECTION in answer.cues)
    swaps = topic in AMENDING and names_another and not yes and (is_a_denial or Cue.REGRET in answer.cues)
    if not job.wholes and len(held) == 1 and (swaps or (instead and (objects or only or Hint.INSTEAD in answer.hints))):
        return [Change(REMOVE, JOBS, each.id) for each in job.works if each.key not in {w.key for w in works}]
    tells_the_job = yes is None and Hint.WHOLE not in answer.hints and _is_seldom_whole(job)
    narrows = denies_whole or (instead and (objects or tells_the_job))
    if narrows and job.wholes and works and all(Place(HOME) in each.places for each in works):
        # The form's room was a mistake, so what is asked for later goes all over the home too.
        home = SaidRoom(Place(HOME), works[0].source)
        return list(_moving([home], [], job, whole=False, replaces=True))
    if narrows and job.wholes:
        return [Change(SET, EXTENSION, Extension.PARCIAL.value)]
    return []


def _one_of_two(answer: Utterance, works: Sequence[Actuacion], job: CallJob) -> list[Change]:
    """Two rooms of a kind are told apart by their sizes: "quita el de tres metros", "solo el de cinco"."""
    rooms = [room for room in job.rooms if room.id in job.prefs.whole_rooms]
    for figure in () if works else sizes_in(answer):
        sized = [room for room in rooms if room.area == figure.value]
        alike = [room for room in rooms if sized and room.tipo is sized[0].tipo and room not in sized]
        if len(sized) == len(alike) == 1 and tells_which(answer, figure):
            keeps = _ONLY.search(fold(answer.text[: figure.start].rpartition(". ")[2]))
            if keeps or Hint.DROPPING in answer.hints or Cue.ERASE in answer.cues:
                return [Change(CLEAR, ROOMS, [(alike if keeps else sized)[0].id])]
    return []


def _denied_rooms(answer: Utterance, brief: Brief) -> list[SaidRoom]:
    spans = [SlotValue(room.source.start, room.source.end, True) for room in brief.rooms]
    return [room for room, span in zip(brief.rooms, spans, strict=True) if is_denied(answer, span, spans)]


def _one_job_moved(answer: Utterance, works: Sequence[Actuacion], brief: Brief, job: CallJob) -> list[Change]:
    """One job of several is in other rooms of the same: "las puertas no son de la cocina, son de toda la casa"."""
    held = [each for each in job.works if len(works) == 1 and each.key == works[0].key]
    denied = _denied_rooms(answer, brief)
    if len(held) != 1 or len(job.prefs.actuaciones) < 2 or not denied or Hint.ADDING in answer.hints:
        return []
    rooms = rooms_at(job.prefs, [room.place for room in brief.rooms if room not in denied])
    is_there = not set(held[0].rooms).isdisjoint(rooms_at(job.prefs, [room.place for room in denied]))
    return (
        [Change(SET, JOBS, {"id": held[0].id, "estancias": list(rooms)}, works[0].source)] if rooms and is_there else []
    )


def _elsewhere(answer: Utterance, works: Sequence[Actuacion], brief: Brief, job: CallJob) -> list[Change]:
    """The same partial job in other rooms: "es en el dormitorio, no en el salón", "y lo mismo en el pasillo"."""
    if job.wholes or not job.works or Hint.WHOLE in answer.hints or not all(job.holds(each.key) for each in works):
        return []
    if HOME.value not in job.sites and any(place.tipo is HOME for each in works for place in each.places):
        home = [room for room in brief.rooms if room.place.tipo is HOME]
        return list(_moving(home, [], job, whole=False, replaces=True)) if len(job.works) == 1 and home else []
    denied = _denied_rooms(answer, brief)
    new = [room for room in _new_rooms(brief, job) if room not in denied]
    denies_all = set(rooms_at(job.prefs, [room.place for room in denied])) == set(job.sites)
    if new and denies_all and Hint.ADDING not in answer.hints:
        return list(_moving(new, [], job, whole=False, replaces=True))
    placed = {place for each in works for place in each.places}
    hints = {room.place: answer.hints_in(answer.clause_at(room.source.start)) for room in new}
    if same := [room for room in new if Hint.SAME in hints[room.place] and not works]:
        return list(_moving(same, [], job, whole=False, replaces=False))
    listed = _listed(new, answer) if len(new) < len(brief.rooms) else []
    too = [room for room in new if (Hint.ADDING in hints[room.place] or room in listed) and room.place not in placed]
    is_all_told = len(job.works) == len(works) == 1 and (not works[0].quantity or Hint.EACH in answer.hints)
    return list(_moving(too, [], job, whole=False, replaces=False)) if too and is_all_told else []


def _once_more(brief: Brief, answer: Utterance, job: CallJob) -> tuple[Brief, list[Change]]:
    """ "Y otro en el dormitorio" is one more of the only job."""
    held = job.works[0]
    named = _new_rooms(brief, job)
    if not named or held.unidad is not Unidad.UD:
        return brief, []
    count = Change(SET, JOBS, {"id": held.id, "cantidad": int(held.cantidad) + len(named)})
    return brief, [*_moving(named, [], job, whole=False, replaces=False), count]


def _is_seldom_whole(job: CallJob) -> bool:
    """The form takes any room for a whole renovation, but few people mean that of a terrace or of "otra estancia"."""
    return all(room.tipo in OUTDOOR or room.tipo is TipoReforma.OTRO for room in job.rooms)


def _partly(answer: Utterance, brief: Brief, job: CallJob) -> tuple[Brief, list[Change]]:
    """ "En la cocina, solo pintar" and "el salón no va entero, ahí solo pintar" leave the other rooms whole."""
    mentions = [name.source for name in answer.names if ROOM in name.meanings]
    for room in brief.rooms if len(job.prefs.whole_rooms) > 1 else ():
        ids = job.prefs.whole_rooms.intersection(rooms_at(job.prefs, [room.place]))
        for words in (each for each in mentions if ids and each.matched.lower() == room.source.matched.lower()):
            end = min((each.start for each in mentions if each.start > words.start), default=len(answer.text))
            only = _ONLY.search(fold(answer.text), words.end, end)
            works = [each for each in _works(brief, job) if only and only.end() <= each.source.start < end]
            if works and ids != job.prefs.whole_rooms:
                there = (replace(each, places=(room.place,)) for each in works)
                rest = (each for each in brief.actuaciones if each not in works and not job.is_whole(each.key))
                jobs = tuple(replace(each, manner=None) for each in (*rest, *there))
                return replace(brief, actuaciones=jobs), [
                    Change(SET, ROOMS, {"id": one, "entera": False}) for one in sorted(ids)
                ]
    return brief, []


def _works(brief: Brief, job: CallJob) -> list[Actuacion]:
    return [each for each in brief.actuaciones if each.stance is Stance.WANTED and not job.is_whole(each.key)]


def _listed(rooms: Sequence[SaidRoom], answer: Utterance) -> list[SaidRoom]:
    """The rooms that close a list: "uno en el salón y otro en el dormitorio"."""
    return [room for room in rooms if _AND_IN.search(answer.text[: room.source.start].lower())]


def _new_rooms(brief: Brief, job: CallJob) -> list[SaidRoom]:
    return [room for room in brief.rooms if room.place.tipo is not HOME and not rooms_at(job.prefs, [room.place])]


def _without_the_denied(brief: Brief, answer: Utterance, job: CallJob) -> Brief:
    """ "Es el baño, no el salón"."""
    for room in brief.rooms:
        recipe, clause = job.whole_for(room.place.tipo), answer.clause_at(room.source.start)
        told = [piece.cue for piece in telling(clause)]
        is_held = job.prefs.whole_rooms.intersection(rooms_at(job.prefs, [room.place]))
        if recipe and is_held and len(brief.rooms) > 1 and clause != answer.clauses()[0] and sorted(told) == _DENIAL:
            others = (each for each in brief.actuaciones if not (job.is_whole(each.key) and room.place in each.places))
            brief = replace(
                brief, actuaciones=(*others, Actuacion(recipe.key, room.source, Stance.DISCARDED, (room.place,)))
            )
    return brief


def _with_another(brief: Brief, answer: Utterance, job: CallJob) -> Brief:
    """ "Y otro baño también" is a second one, though the answer names no first."""
    for room in brief.rooms if job.wholes and Hint.ADDING in answer.hints else ():
        recipe = job.whole_for(room.place.tipo)
        is_another = room.source.matched.lower().startswith(("segund", "aseo"))
        is_another |= not {"otro", "otra"}.isdisjoint(
            [*answer.lead_in(room.source.start)[-1:], *fold(room.source.matched).split()]
        )
        is_another &= len(rooms_at(job.prefs, [Place(room.place.tipo, None)])) == 1
        if recipe and is_another and all(job.is_whole(each.key) for each in brief.actuaciones):
            another = Actuacion(recipe.key, room.source, places=(room.place,), manner=Manner.MORE)
            others = (each for each in brief.actuaciones if room.place not in each.places)
            return replace(brief, actuaciones=(*others, another))
    return brief


def _named(answer: Utterance, brief: Brief, job: CallJob, *, bare: bool) -> list[SaidRoom]:
    """The rooms that are asked for. To "¿qué hay que cambiar?", any that is not denied is."""
    if pressed := [tipo for tipo in TipoReforma if bare and answer.text == tipo.label]:
        return [SaidRoom(Place(pressed[0]), TextSource(0, 0, "", "boton"))]
    said = {room.place: room for room in brief.rooms}
    stances: dict[Place, Stance] = {}
    for each in brief.actuaciones:
        if job.is_whole(each.key):
            tipos = job.setting.book.recipes[each.key].rooms
            places = [Place(HOME)] if HOME in tipos else [place for place in each.places if place.tipo is not HOME]
            for place in places or [Place(tipo) for tipo in tipos if len(tipos) == 1]:
                said.setdefault(place, SaidRoom(place, each.source))
                stances[place] = each.stance
    named = [room for place, room in said.items() if stances.get(place) is Stance.WANTED]
    if named or not bare or brief.materials:
        return named
    denied = _denied_rooms(answer, brief)
    rooms = [room for room in brief.rooms if room.place not in stances and room not in denied]
    return [room for room in rooms if room.place.tipo is not HOME] or rooms


def _moving(
    named: Sequence[SaidRoom], works_in: Sequence[Place], job: CallJob, *, whole: bool, replaces: bool
) -> Iterator[Change]:
    prefs = job.prefs
    layout = Layout(prefs.rooms, prefs.home_m2, named)
    rooms = list({room.id: room for said in named for room in layout.reach(said.place)}.values())
    is_home = any(said.place.tipo is HOME for said in named)
    ids, source = [room.id for room in rooms], named[0].source if named[0].source.matched else None
    for room in rooms:
        # Away from their home, rooms do not share out its area.
        apart = replaces and not is_home
        yield Change(SET, ROOMS, room_to_wire(replace(room, in_home=room.in_home and not apart, added=False)))
    if whole and is_home and (recipe := job.whole_for(HOME)):
        yield Change(SET, JOBS, {"key": recipe.key}, source)
    elif whole:
        yield from (Change(REMOVE, JOBS, each.id) for each in job.wholes if replaces and len(each.rooms) > 1)
        yield from (Change(SET, ROOMS, {"id": room, "entera": True}, source) for room in ids)
    elif job.wholes:
        yield Change(SET, EXTENSION, Extension.PARCIAL.value)
    for each in () if whole else job.works if replaces else _spreading(job):
        if suited := [room.id for room in rooms if _suits(each.key, room, job)]:
            yield Change(
                SET, JOBS, {"id": each.id, "estancias": suited if replaces else [*each.rooms, *suited]}, source
            )
    spoken_of = rooms_at(prefs, works_in)
    for room in prefs.rooms if replaces else ():
        if room.id in spoken_of and room.id not in ids:
            yield Change(SET, ROOMS, {"id": room.id, "entera": False, "enVivienda": False})
        elif room.id not in ids:
            yield Change(REMOVE, ROOMS, room.id)


def _spreading(job: CallJob) -> list[shapes.Actuacion]:
    """The jobs that one more room adds to: those that go by its size, or the only one."""
    recipes = job.setting.book.recipes
    return [each for each in job.works if recipes[each.key].medida in UNIT_OF] or job.works[:1]


def _suits(key: str, room: Estancia, job: CallJob) -> bool:
    recipe = job.setting.book.recipes[key]
    return not recipe.exclusive or room.among(recipe.rooms)
