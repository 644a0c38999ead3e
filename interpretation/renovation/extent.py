"""Whether the declared rooms get a whole renovation."""

from collections.abc import Sequence
from typing import NamedTuple

from interpretation.renovation.brief import Actuacion, Place, Stance
from interpretation.renovation.reading import Reading
from plano.budget.vocabulary import TipoReforma

HOME, ROOMS = "reforma_integral", frozenset({"reforma_bano", "reforma_cocina", "reforma_estancia"})
DOUBTFUL_LOGIT = 1
"""An extent whose odds are nearer even than this, about 3 to 1, is assumed."""
EVIDENCE = 3
"""What the jobs that were found add to the logit, or take from it."""


class ReadExtent(NamedTuple):
    whole: bool
    assumed: bool
    actuaciones: tuple[Actuacion, ...]
    """The jobs that fit the extent: no whole home in a partial request, no declared room spared in a whole one."""


def read_extent(reading: Reading, actuaciones: Sequence[Actuacion], *, unpriced: bool) -> ReadExtent:
    """The dearest mistake is a whole home that nobody asked for, so its logit and its mentions are weighed together."""
    if reading.passage.genre.is_later:
        return ReadExtent(False, False, tuple(actuaciones))
    wanted = {job.key for job in actuaciones if job.stance is Stance.WANTED}
    logit, is_home = reading.prediction.whole, reading.declared is TipoReforma.INTEGRAL
    if is_home and wanted & ROOMS:
        logit -= EVIDENCE / 2 if HOME in wanted else EVIDENCE
    elif is_home and HOME in wanted:
        logit += EVIDENCE
    elif unpriced and not wanted:
        logit -= EVIDENCE / 2
    whole = logit > 0

    def stands(job: Actuacion) -> bool:
        if job.key in ROOMS and job.stance is Stance.DISCARDED and whole and wanted and not is_home:
            return job.places != (Place(reading.declared),)
        if job.key != HOME or job.stance is not Stance.WANTED:
            return True
        said_of_a_home = any(place.tipo is TipoReforma.INTEGRAL for place in job.places)
        return whole if is_home else said_of_a_home or (reading.declared is TipoReforma.OTRO and not wanted & ROOMS)

    return ReadExtent(whole, abs(logit) < DOUBTFUL_LOGIT, tuple(filter(stands, actuaciones)))
