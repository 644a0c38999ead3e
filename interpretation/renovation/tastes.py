"""Materials, finishes, styles, moods, site conditions, quality and urgency."""

from collections.abc import Iterator

from interpretation.renovation.brief import Place, Stance, Stated, Taste
from interpretation.renovation.reading import Reading
from interpretation.renovation.vocabulary import MATERIAL
from plano.budget.vocabulary import Calidad, Categoria, TipoReforma, Urgencia

IMITATIONS = frozenset({"laminado", "vinilico", "porcelanico", "ceramico"})
"""Materials that are sold in the look of another."""


def _of_kind(reading: Reading, kind: str) -> Iterator[tuple[int, Taste]]:
    passage = reading.passage
    for at, stance in reading.tastes.items():
        if entry := passage.terms[at].meanings.get(kind):
            yield at, Taste(entry.value, passage.source(passage.terms[at], kind), stance, None, _rooms(reading, at))


def _rooms(reading: Reading, at: int) -> tuple[Place, ...]:
    return tuple(place for place in reading.places_of(at) if place.tipo is not TipoReforma.INTEGRAL)


def _surfaces(reading: Reading, at: int) -> dict[Categoria, float]:
    return {surface: float(reading.prediction.probabilities(surface)[at, 1]) for surface in Categoria}


def _once_each(tastes: list[Taste]) -> tuple[Taste, ...]:
    """Of two mentions of one thing, the later has the last word and the earlier keeps its place in the order."""
    settled: dict[object, Taste] = {}
    for taste in tastes:
        key = taste.value, taste.surface, taste.places
        if key not in settled or settled[key].stance is not taste.stance:
            settled[key] = taste
    return tuple(settled.values())


def read_materials(reading: Reading) -> tuple[Taste, ...]:
    found = []
    for at, taste in _of_kind(reading, MATERIAL):
        laid_as = reading.passage.vocabulary.surfaces.get(taste.value)
        said = _surfaces(reading, at)
        odds = {surface: p for surface, p in said.items() if laid_as is None or surface in laid_as}
        # One that is plainly wanted where the starter catalog has none, as a stone floor is, will be por valorar.
        surfaces: list[Categoria | None] = [on for on in odds if odds[on] > 0.5]
        surfaces = surfaces or [on for on in said if said[on] > 0.9]
        if not surfaces and "ambiente" not in reading.passage.terms[at].meanings:
            surfaces = [max(odds, key=odds.__getitem__) if laid_as and taste.stance is Stance.WANTED else None]
        for surface in surfaces:
            value = laid_as.get(surface, taste.value) if laid_as and surface else taste.value
            found.append(Taste(value, taste.source, taste.stance, surface, taste.places))
    return _once_each([taste for taste in found if not _is_a_look(taste, found, reading.passage.text)])


def _is_a_look(taste: Taste, materials: list[Taste], text: str) -> bool:
    """In "laminado de roble" the oak is what the laminate looks like, and no parquet."""
    return any(
        other.value in IMITATIONS
        and (other.surface, other.stance) == (taste.surface, taste.stance)
        and text[other.source.end : taste.source.start].lower() in (" ", " de ", " en ")
        for other in materials
    )


def read_finishes(reading: Reading) -> tuple[Taste, ...]:
    found = []
    for at, taste in _of_kind(reading, "acabado"):
        surfaces: list[Categoria | None] = [on for on, odds in _surfaces(reading, at).items() if odds > 0.5]
        found += [Taste(taste.value, taste.source, taste.stance, on, taste.places) for on in surfaces or [None]]
    return _once_each(found)


def read_plain(reading: Reading, kind: str, taken: tuple[Taste, ...] = ()) -> tuple[Taste, ...]:
    """The tastes of a kind that has no surface, bar words that are `taken`: the black of "grifos negros"."""
    starts = {taste.source.start for taste in taken}
    return _once_each([taste for _, taste in _of_kind(reading, kind) if taste.source.start not in starts])


def read_calidades(reading: Reading) -> dict[Place | None, Stated[Calidad]]:
    """The last said of each room, and of none."""
    found: dict[Place | None, Stated[Calidad]] = {}
    for _, taste in _of_kind(reading, "calidad"):
        if taste.stance is Stance.WANTED:
            for place in taste.places or [None]:
                own = place is None or (place.tipo is reading.declared and _is_only_room(reading, place))
                found[None if own else place] = Stated(Calidad(taste.value), taste.source)
    return found


def _is_only_room(reading: Reading, place: Place) -> bool:
    return all(other == place or other.tipo is TipoReforma.INTEGRAL for other in reading.places.values())


def read_urgencia(reading: Reading) -> Stated[Urgencia] | None:
    """To deny a hurry is to have none, whether or not the lexicon's phrase holds the denial, as "sin prisa" does."""
    found = None
    for _, taste in _of_kind(reading, "urgencia"):
        if taste.stance is Stance.WANTED:
            found = Stated(Urgencia(taste.value), taste.source)
        elif taste.stance is Stance.DISCARDED and taste.value != Urgencia.MEDIA:
            found = found or Stated(Urgencia.BAJA, taste.source)
    return found
