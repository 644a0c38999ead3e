"""Pure: what a job is called in titles and lists."""

from collections.abc import Sequence

from plano.budget.prose import listed
from plano.budget.rooms import job_name
from plano.budget.vocabulary import Extension
from voice.preferences.shapes import AbstractedPreferences

MOST_NAMED = 4
MAX_NAME = 140


def name_of(prefs: AbstractedPreferences) -> str:
    """ "Cocina y baño", "Pintura y mampara" or "Baño, con pintura". Empty if nothing is asked for."""
    whole = prefs.whole_rooms
    rooms = job_name([room for room in prefs.measured_rooms if room.id in whole])
    jobs = [job for job in prefs.actuaciones if not job.opcional] or prefs.actuaciones
    # What is done in a room that is renovated whole, or to open it up, is part of that renovation.
    apart = [job for job in jobs if not (rooms and (job.structural or whole.issuperset(job.rooms)))]
    # What follows a label's comma would read as another item of the list.
    labels = [job.label.split(", ")[0] for job in apart] if jobs else prefs.por_valorar
    works = _first_few(list(dict.fromkeys(map(in_a_sentence, labels))))
    name = ", con ".join(filter(None, [rooms, works]))
    return name[:1].upper() + (name[1:] if len(name) <= MAX_NAME else f"{name[1 : MAX_NAME - 1]}…")


def title_of(name: str, prefs: AbstractedPreferences) -> str:
    some_works = prefs.extension is Extension.PARCIAL and (prefs.actuaciones or prefs.por_valorar)
    return name if some_works else f"Reforma: {in_a_sentence(name)}"


def in_a_sentence(name: str) -> str:
    """An acronym keeps its capitals."""
    return name if name[:2].isupper() else name[:1].lower() + name[1:]


def _first_few(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        return listed([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} trabajos más"])
    return listed(names)
