import pytest

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from interpretation.renovation import read_brief
from interpretation.renovation.brief import Stance
from plano.budget.vocabulary import TipoReforma

LEXICON = starter_lexicon(Domain.REFORMA)
WANTED, DOUBTED, DISCARDED = Stance


def read(text, tipo="integral", lexicon=LEXICON):
    return read_brief(text, TipoReforma(tipo), lexicon)


def jobs(brief, stance=WANTED):
    return [job.key for job in brief.actuaciones if job.stance is stance]


def works(brief, stance=WANTED):
    """Without the whole renovations."""
    return [key for key in jobs(brief, stance) if not key.startswith("reforma_")]


def stances(brief):
    return {job.key: job.stance for job in brief.actuaciones}


def count_of(brief):
    """Of the one job that it asks for, in all its rooms."""
    assert len(set(works(brief))) == 1, brief.actuaciones
    return sum(job.quantity.value for job in brief.actuaciones if job.quantity and job.stance is WANTED) or None


def placed(things, stance=WANTED):
    """Jobs or tastes, once for each of their rooms."""
    found = []
    for thing in (thing for thing in things if thing.stance is stance):
        name = getattr(thing, "key", None) or thing.value
        found += [(name, place.tipo) for place in thing.places if place.tipo != "integral"] or [name]
    return found


def laid(brief, stance=WANTED):
    return [f"{taste.surface}.{taste.value}" for taste in brief.materials if taste.stance is stance]


def words(sources):
    return [source.matched for source in sources]


def misread(*case):
    """A case that the shipped weights get wrong. It fails the run once it passes, so that the mark comes off."""
    return pytest.param(*case, marks=pytest.mark.xfail(strict=True, reason="the shipped weights misread it"))
