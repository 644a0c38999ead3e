"""A job that is wanted in place of one in hand, where the answer does not say so in full."""

from collections.abc import Iterator
from dataclasses import replace

from interpretation.renovation.brief import Actuacion, Brief, Manner, Stance
from interpretation.renovation.vocabulary import JOB
from voice.preferences.follow_ups import read_follow_up
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing.naming import (
    stems,
    thing_of,
    verb_before_a_pronoun,
)
from voice.script.hearing.relevance import RULE
from voice.script.job import CallJob

_ANOTHER = frozenset({"un", "una", "unos", "unas", "otro", "otra", "otros", "otras"})


def as_an_alternative(each: Actuacion, answer: Utterance, job: CallJob) -> Actuacion:
    """A new job that comes with second thoughts takes its rival's place, and "one more" needs a word for it."""
    if _wants_the_plain_one(each, answer, job):
        return replace(each, stance=Stance.DISCARDED)
    thinks_again = (answer.denies or answer.cues & {Cue.REGRET, Cue.CORRECTION}) and Hint.ADDING not in answer.hints
    if thinks_again and not (job.is_whole(each.key) or job.holds(each.key) or each.manner):
        return replace(each, manner=Manner.INSTEAD)
    is_more = bool(answer.hints & {Hint.MORE, Hint.ADDING})
    return replace(each, manner=None) if each.manner is Manner.MORE and not is_more else each


def _wants_the_plain_one(each: Actuacion, answer: Utterance, job: CallJob) -> bool:
    """Of a wall-hung toilet, "el váter ponlo normal" leaves the one that a whole bathroom has."""
    if not (job.wholes and job.holds(each.key) and Hint.ORDINARY in answer.hints):
        return False
    names = (name.meanings for name in answer.names if name.source.overlaps(each.source))
    plain_ones = job.setting.book.recipes[each.key].replaces - {each.key}
    return any(JOB in meanings and meanings[JOB].value in plain_ones for meanings in names)


def with_pronouns(brief: Brief, answer: Utterance, job: CallJob) -> list[Actuacion]:
    """Of a railing, "solo pintarla" is read again as "pintar barandilla"."""
    jobs, is_struck = list(brief.actuaciones), any(each.source.rule == RULE for each in brief.actuaciones)
    for token in answer.tokens if is_struck and len(job.works) == 1 else ():
        source = answer.cite(token.start, token.end, RULE)
        struck = [each for each in jobs if each.stance is Stance.DISCARDED]
        if (verb := verb_before_a_pronoun(token.text)) and not any(each.source.overlaps(source) for each in struck):
            again = read_follow_up(f"{verb} {thing_of(job.works[0]).lower()}", job.prefs, job.setting).actuaciones
            if len(again) == 1 and again[0].stance is Stance.WANTED and again[0].key != job.works[0].key:
                asked = [each for each in jobs if answer.hints_in(answer.clause_at(each.source.start)) & {Hint.ADDING}]
                return [*struck, Actuacion(again[0].key, source), *asked]
    return jobs


def supplanted(jobs: list[Actuacion], answer: Utterance, job: CallJob) -> Iterator[Actuacion]:
    """ "El papel no es ponerlo, es quitarlo" and "corredera en vez de normal" do another job on the same thing."""
    if Hint.ADDING in answer.hints or not (answer.denies or Hint.INSTEAD in answer.hints):
        return
    spoken_of, recipes = {each.key for each in jobs}, job.setting.book.recipes
    new = (each for each in jobs if each.stance is Stance.WANTED and each.key in recipes and not job.holds(each.key))
    for each in new:
        things = stems(recipes[each.key].label)
        rivals = [work for work in job.works if stems(thing_of(work).partition(" ")[0]) & things]
        if len(rivals) == 1 and rivals[0].key not in spoken_of and not asks_for_another(each, answer):
            yield Actuacion(rivals[0].key, each.source, Stance.DISCARDED)


def asks_for_another(each: Actuacion, answer: Utterance) -> bool:
    return not _ANOTHER.isdisjoint(answer.lead_in(each.source.start)[-1:])
