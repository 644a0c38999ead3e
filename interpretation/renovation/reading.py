"""A text, with all that the network makes of it."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from interpretation.renovation import heads
from interpretation.renovation.brief import Place, Stance, Stated
from interpretation.renovation.figures import Figure
from interpretation.renovation.links import Links, likeliest, said_of, weigh_links
from interpretation.renovation.network import Prediction
from interpretation.renovation.places import places_in
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import JOB, TASTES
from plano.budget.vocabulary import TipoReforma

FAINTEST = 0.1
"""A word that is less likely to name a job adds nothing to the others that name it."""
_OF_JOBS = (heads.QUANTITY, heads.LENGTH, heads.SIZE)
_TASTES = frozenset(TASTES)


class Mention(NamedTuple):
    """A term that names a job."""

    at: int
    key: str
    probability: float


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
    measures: list[Measure]
    tastes: dict[int, Stance]
    places: dict[int, Place]
    links: Links

    @classmethod
    def of(cls, passage: Passage, declared: TipoReforma, prediction: Prediction) -> "Reading":
        terms = passage.terms
        mentions, places = _mentions(passage, prediction), places_in(terms, declared)
        measures = [
            Measure(at, kind, term.figure)
            for at, term in enumerate(terms)
            if term.figure and (kind := prediction.best("figure", at))
        ]
        tastes = {
            at: Stance(stance)
            for at, term in enumerate(terms)
            if term.role in _TASTES or not _TASTES.isdisjoint(term.meanings)
            if (stance := prediction.best("taste", at))
        }
        jobs = [mention.at for mention in mentions]
        of_jobs = [measure.at for measure in measures if measure.kind in _OF_JOBS]
        of_rooms = {*jobs, *tastes, *(measure.at for measure in measures if measure.kind not in _OF_JOBS)}
        links = weigh_links(prediction, (of_jobs, jobs), (sorted(of_rooms.difference(of_jobs)), list(places)))
        return cls(passage, declared, prediction, mentions, measures, tastes, places, links)

    def places_of(self, at: int) -> tuple[Place, ...]:
        """A job that is named by its room ("reformar el baño") is in that room."""
        rooms = [at] if at in self.places else said_of(self.links, at)
        return tuple(dict.fromkeys(self.places[room] for room in rooms if room in self.places))

    def measures_by_job(self) -> dict[int, list[Measure]]:
        """A figure goes to its likeliest job, and also to others that have none of their own."""
        found: dict[int, list[Measure]] = {}
        shared = []
        for measure in self.measures:
            if measure.kind in _OF_JOBS and (job := likeliest(self.links, measure.at)) is not None:
                found.setdefault(job, []).append(measure)
                shared += [(other, measure) for other in said_of(self.links, measure.at)]
        for job, measure in shared:
            if all(own.kind != measure.kind for own in found.get(job, ())):
                found.setdefault(job, []).append(measure)
        return found

    def stated(self, measure: Measure) -> Stated[Decimal]:
        term = self.passage.terms[measure.at]
        return Stated(measure.figure.value, self.passage.cite(term, term, f"cifra.{measure.kind}"))


def _mentions(passage: Passage, prediction: Prediction) -> list[Mention]:
    """The odds of a job may be spread over its verb and its noun, so they are added up for each job."""
    keys, probabilities = prediction.classes("job"), prediction.probabilities("job")
    by_key: dict[str, list[Mention]] = {}
    for at in (probabilities[:, 0] < 1 - FAINTEST).nonzero()[0].tolist():
        term, row = passage.terms[at], probabilities[at]
        if term.role == "ignorar":
            continue
        best = int(row[1:].argmax()) + 1
        named = term.meanings[JOB].value if JOB in term.meanings else None
        key = named if keys[best] == heads.NAMED or (named and named not in keys) else keys[best]
        if key:
            by_key.setdefault(key, []).append(Mention(at, key, 1 - float(row[0])))
    mentions = []
    for found in by_key.values():
        likely = [mention for mention in found if mention.probability > 0.5]
        if not likely and sum(mention.probability for mention in found) > 0.5:
            likely = [max(found, key=lambda mention: mention.probability)]
        mentions += likely
    return sorted(mentions)
