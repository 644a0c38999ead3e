"""The figures of an answer that measure or count rooms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation.brief import Brief, Place
from interpretation.renovation.vocabulary import ROOM
from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_ROOMS
from plano.budget.money import two_places
from plano.budget.vocabulary import TipoReforma
from voice.preferences.changes import REMOVE, ROOMS, SET, Change
from voice.preferences.follow_ups import follow_up_changes
from voice.preferences.layout import Layout, rooms_at
from voice.preferences.wire import room_to_wire
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing.figures import (
    LooseFigure,
    counts_in,
    is_an_area,
    last_word,
    sizes_in,
    total_of,
    untaken,
)
from voice.script.job import HOME, CallJob, resizing

_THE_OTHER = "segundo"


def sizes_asked(
    answer: Utterance, asked: Sequence[str], brief: Brief, job: CallJob, taken: list[TextSource]
) -> tuple[Brief, list[Change]]:
    """Gives the sizes that the reader tied to no room to the rooms named, or else asked about, in order."""
    figures = [each for each in untaken(sizes_in(answer), taken) if is_an_area(each)]
    # In "tres habitaciones, unos ochenta" the rooms are counted, and not measured.
    named = [
        place for room in brief.rooms if not (room.count and HOME in asked) and (place := site_of(room.place, job))
    ]
    tied = {place: room for room in brief.rooms if room.m2 and (place := site_of(room.place, job)) and place != HOME}
    loose = untaken(figures, [room.m2.source for room in tied.values() if room.m2])
    if tied:
        sizes = {place: room.m2.value for place, room in tied.items() if room.m2 and not room.sides}
        rest = [place for place in (named if len(named) == len(figures) else asked) if place not in tied]
        return brief, resized(sizes | _in_order(rest, loose))
    if not figures:
        return brief, []
    for places in (named, asked, job.sites if not answer.cues & {Cue.CORRECTION, Cue.NO} and len(figures) > 1 else ()):
        if sizes := _in_order(places, figures):
            return without_sizes(brief), resized(sizes)
    likely = [each for each in figures if each.unit] or [each for each in figures if each.stands_alone] or figures
    corrects = answer.cues & {Cue.CORRECTION, Cue.NO} or answer.hints & {Hint.TOTAL, Hint.ASKING, Hint.SETTLING}
    figure = (corrects and last_word(answer, likely)) or likely[0]
    places = asked if "cada" in answer.text.lower().split() else (named or asked)[:1]
    return without_sizes(brief), resized(dict.fromkeys(places, figure.value))


def sizes_of_new_rooms(answer: Utterance, figures: list[LooseFigure], brief: Brief, job: CallJob) -> list[Change]:
    """Sizes said of no room go to the room that the answer adds, or one by one to all those that lack theirs."""
    figures = [each for each in figures if is_an_area(each) and each.value not in job.sizes.values()]
    if not any(each.unit or answer.lead_in(each.start)[-2:] in (["otro", "de"], ["otra", "de"]) for each in figures):
        return []
    rooms = (name for name in answer.names if ROOM in name.meanings and name.meanings[ROOM].value != _THE_OTHER)
    clauses = [answer.clause_at(name.source.start) for name in rooms]
    if any(answer.clause_at(each.start) in clauses for each in figures):
        return []
    grown = job.after(follow_up_changes(without_sizes(brief), job.prefs, job.setting))
    added = [place for place in grown.unsized() if place not in job.sites]
    places = added or (grown.unsized() if len(figures) > 1 else [])
    return resized(_in_order(places, figures))


def sizes_a_room(brief: Brief, job: CallJob) -> bool:
    """Whether the reader has tied a size to a room of the job, which a neighbour's "medianera" is not."""
    places = (room.place for room in brief.rooms if room.m2 and room.place.tipo is not TipoReforma.INTEGRAL)
    asked_for = {place for each in brief.actuaciones for place in each.places}
    return any(place in asked_for or rooms_at(job.prefs, [place]) for place in places)


def without_sizes(brief: Brief) -> Brief:
    return replace(brief, m2=None, rooms=tuple(replace(room, m2=None, sides=None) for room in brief.rooms))


def resized(sizes: Mapping[str, Decimal]) -> list[Change]:
    return list(resizing({place: two_places(m2) for place, m2 in sizes.items()}))


def site_of(place: Place, job: CallJob) -> str | None:
    if place.tipo is TipoReforma.INTEGRAL:
        return HOME if any(room.in_home for room in job.prefs.rooms) else None
    return next(iter(rooms_at(job.prefs, [place])), None)


def _in_order(places: Sequence[str], figures: Sequence[LooseFigure]) -> dict[str, Decimal]:
    """A size for each place, if there are just as many."""
    return dict(zip(places, (each.value for each in figures), strict=True)) if len(places) == len(figures) else {}


def bathrooms_asked(
    answer: Utterance, brief: Brief, job: CallJob, taken: list[TextSource]
) -> tuple[Brief, list[Change]]:
    """ "Un baño y un aseo" are two."""
    others = [room.count.source for room in brief.rooms if room.count and room.place.tipo is not TipoReforma.BANO]
    count = total_of(answer, untaken(counts_in(answer), [*taken, *others]))
    if not count or count % 1 or count > MAX_ROOMS:
        return brief, []
    layout, place = Layout(job.prefs.rooms, job.prefs.home_m2), Place(TipoReforma.BANO, None)
    had = layout.at(place)
    for _ in range(len(had), int(count)):
        layout.add(place.tipo, added=False)
    changes = [Change(REMOVE, ROOMS, room.id) for room in had[int(count) :]]
    changes += [Change(SET, ROOMS, room_to_wire(room) | {"entera": True}) for room in layout.at(place)[len(had) :]]
    jobs = tuple(each for each in brief.actuaciones if not job.is_whole(each.key))
    # One that changes nothing still answers the question.
    return replace(brief, actuaciones=jobs), changes or [Change(SET, ROOMS, {"id": had[0].id})]
