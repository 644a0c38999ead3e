"""A text, with all that the network makes of it."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, zip_longest
from typing import NamedTuple

from interpretation.renovation import heads
from interpretation.renovation.brief import Genre, Move, Place, Stance, Stated
from interpretation.renovation.links import Links, likeliest, said_of, weigh_links
from interpretation.renovation.mentions import Mention, find_mentions
from interpretation.renovation.network import Prediction
from interpretation.renovation.phrases import find_phrases, head_of
from interpretation.renovation.places import places_in
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import TASTES
from interpretation.text.evidence import TextSource
from interpretation.text.figures import Figure
from plano.budget.vocabulary import TipoReforma

SURE_LINK, LISTED = 4, 4
"""Besides its likeliest room, a job is in those of this logit, and those this few terms from another of its own."""
PRICES = (heads.PRICE, heads.LUMP)
_OF_JOBS = (heads.QUANTITY, heads.LENGTH, heads.SIZE, *PRICES)
MOVES = frozenset(Move)
_CORRECTIONS, _CORRECTION_REACH = ("comentario.correccion", "comentario.preferencia", "enlace.no"), 5
_WET = (TipoReforma.COCINA, TipoReforma.BANO)
_TASTES = frozenset(TASTES)


class Measure(NamedTuple):
    """A figure that means something to the job."""

    at: int
    kind: str
    figure: Figure


@dataclass(frozen=True)
class Reading:
    passage: Passage
    declared: TipoReforma
    prediction: Prediction
    mentions: list[Mention]
    torn: list[Mention]
    measures: list[Measure]
    tastes: dict[int, Stance]
    places: dict[int, Place]
    links: Links
    unpriced: list[range]
    """The runs of terms that ask for something that no recipe covers."""
    dropped: list[range]

    @classmethod
    def of(cls, passage: Passage, declared: TipoReforma, prediction: Prediction) -> "Reading":
        terms = passage.terms
        (mentions, torn), places = find_mentions(passage, prediction), places_in(terms, declared)
        measures = [
            Measure(at, kind, term.figure)
            for at, term in enumerate(terms)
            if term.figure and (kind := prediction.best("figure", at))
        ]
        tastes = {
            at: Stance(stance)
            for at, term in enumerate(terms)
            if not _TASTES.isdisjoint(term.meanings)
            if (stance := prediction.best("taste", at))
        }
        jobs = [mention.at for mention in mentions]
        of_jobs = [measure.at for measure in measures if measure.kind in _OF_JOBS or measure.kind in MOVES]
        of_rooms = {*jobs, *tastes, *(measure.at for measure in measures)}.difference(of_jobs)
        is_request = passage.genre is Genre.REQUEST
        taken = set(jobs) if is_request else {*jobs, *of_jobs}
        unpriced = find_phrases(passage, prediction, heads.YES, taken)
        dropped = find_phrases(passage, prediction, heads.DISCARDED, taken) if passage.genre.is_later else []
        things = jobs if is_request else sorted([*jobs, *(head_of(terms, run) for run in unpriced)])
        links = weigh_links(prediction, (of_jobs, things), (sorted(of_rooms), list(places)))
        measures = _standing(passage, measures, links)
        return cls(passage, declared, prediction, mentions, torn, measures, tastes, places, links, unpriced, dropped)

    def places_of(self, at: int) -> tuple[Place, ...]:
        """A job that is named by its room ("reformar el baño") is in that room."""
        if at in self.places:
            return (self.places[at],)
        rooms = [room for room in said_of(self.links, at) if room in self.places]
        if len(rooms) > 1:
            logits, best = self.links[at], likeliest(self.links, at)
            listed = {room for pair in pairwise(rooms) if pair[1] - pair[0] <= LISTED for room in pair}
            rooms = [room for room in rooms if room == best or room in listed or logits[room] > SURE_LINK]
        return tuple(dict.fromkeys(self.places[room] for room in rooms)) or self._place_in_name(at)

    def _place_in_name(self, at: int) -> tuple[Place, ...]:
        """ "Los muebles de la cocina" are not the bathroom's."""
        term = self.passage.terms[at]
        last = self.passage.tokens[term.stop - 1].text
        return (Place(TipoReforma(last)),) if term.stop - term.first > 2 and last in _WET else ()

    def measures_by_job(self) -> dict[int, list[Measure]]:
        """A figure goes to its likeliest job, and also to others that have none of their own."""
        found: dict[int, list[Measure]] = {}
        shared = []
        for measure in self.measures:
            if measure.kind in _OF_JOBS and (job := likeliest(self.links, measure.at)) is not None:
                found.setdefault(job, []).append(measure)
                shared += [(other, measure) for other in said_of(self.links, measure.at) if measure.kind not in PRICES]
        for job, measure in shared:
            if all(own.kind != measure.kind for own in found.get(job, ())):
                found.setdefault(job, []).append(measure)
        return found

    def cite(self, run: range, rule: str) -> TextSource:
        return self.passage.cite(self.passage.terms[run[0]], self.passage.terms[run[-1]], rule)

    def stated(self, measure: Measure) -> Stated[Decimal]:
        term = self.passage.terms[measure.at]
        return Stated(measure.figure.value, self.passage.cite(term, term, f"cifra.{measure.kind}"))


def _standing(passage: Passage, measures: list[Measure], links: Links) -> list[Measure]:
    """The figures, less any that the next one repeats or corrects: "cuatro, no, miento, cinco, cinco ventanas"."""

    def is_replaced(one: Measure, other: Measure) -> bool:
        if one.kind != other.kind or likeliest(links, one.at) != likeliest(links, other.at):
            return False
        between = passage.cues[one.figure.stop : other.figure.first]
        repeats = one.figure.value == other.figure.value and len(between) <= 2 and "enlace.y" not in between
        return repeats or any(cue.startswith(_CORRECTIONS) for cue in between[-_CORRECTION_REACH:])

    return [one for one, other in zip_longest(measures, measures[1:]) if not (other and is_replaced(one, other))]
