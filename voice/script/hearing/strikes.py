"""What an answer takes out of the job by pointing at it. The reader does not see the job, and so may miss that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from interpretation.renovation.brief import Actuacion, Brief, Stance
from interpretation.renovation.vocabulary import JOB
from interpretation.text.evidence import TextSource
from interpretation.text.inflection import is_infinitive
from interpretation.text.pauses import PAUSES
from interpretation.text.phrases import PhraseIndex
from voice.preferences import shapes
from voice.preferences.layout import rooms_at
from voice.script.cues import Utterance, phrases_of
from voice.script.hearing.figures import counts_in
from voice.script.hearing.naming import nouns_of, stems, takes_its_thing_away, verb_before_a_pronoun
from voice.script.hearing.relevance import RULE
from voice.script.job import CallJob

_NAME = "x"
_ARTICLES = frozenset({"el", "la", "los", "las"})
_LINKS = frozenset({"de", "del", "por"})
_REFUSING = ("vez de", "lugar de", "no quiero", "no queremos", "no hay que", "no hace falta", "no es")
_ENDINGS = {*PAUSES, "que", "q", "porque", "y", "pero", "al", "por", "ya"}
"""After any other word the clause goes on, and says something else: "quita la pintura del techo"."""


def with_strikes(brief: Brief, answer: Utterance, job: CallJob) -> Brief:
    """A strike stands for all that the reader found in its words, and in the reason that follows them."""
    strikes = [*_works(answer, job), *_by_pronoun(answer, job), *_rooms(brief, answer, job)]

    def stands(each: Actuacion) -> bool:
        is_struck = any(each.source.overlaps(strike.source) or _is_the_same(each, strike) for strike in strikes)
        return not (is_struck or (not job.holds(each.key) and _is_in_its_reason(each, strikes, answer)))

    return replace(brief, actuaciones=(*filter(stands, brief.actuaciones), *strikes))


def _is_the_same(each: Actuacion, strike: Actuacion) -> bool:
    return each.key == strike.key and (not each.places or each.places == strike.places)


def _is_in_its_reason(each: Actuacion, strikes: Sequence[Actuacion], answer: Utterance) -> bool:
    """ "La barra no, que no pasa la nevera" asks for no fridge, but "que con cambiar la cerradura vale" is a job."""
    leads = (answer.text[strike.source.end : each.source.start].lstrip(", ") for strike in strikes)
    reasons = (lead for lead in leads if lead.startswith(("que ", "q ", "porque ")) and PAUSES.keys().isdisjoint(lead))
    return any(not any(map(is_infinitive, [*reason.split()[-2:], each.source.matched])) for reason in reasons)


@cache
def _index(*lists: str) -> PhraseIndex[str]:
    return PhraseIndex((phrase, name) for name in lists for phrase in phrases_of("strikes")[name])


def _works(answer: Utterance, job: CallJob) -> Iterator[Actuacion]:
    for work in job.works:
        own = nouns_of(work)
        telling = own.difference(*(nouns_of(other) for other in job.works if other is not work))
        lists = ("orders", "denials") if takes_its_thing_away(work) else ("orders", "denials", "removals")
        for first, stop in _names(answer, own):
            if not any(stems(token.text) & telling for token in answer.tokens[first:stop]):
                continue
            source = _around(answer, first, stop, _index(*lists))
            if source := source or (None if takes_its_thing_away(work) else _later(answer, first, stop)):
                yield Actuacion(work.key, source, Stance.DISCARDED)
                break


def _rooms(brief: Brief, answer: Utterance, job: CallJob) -> Iterator[Actuacion]:
    for room in brief.rooms if len(job.sites) > 1 else ():
        recipe = job.whole_for(room.place.tipo)
        if recipe and job.prefs.whole_rooms.intersection(rooms_at(job.prefs, [room.place])):
            inside = [
                at for at, token in enumerate(answer.tokens) if room.source.start <= token.start < room.source.end
            ]
            if source := _around(answer, inside[0], inside[-1] + 1, _index("orders", "removals")):
                yield Actuacion(recipe.key, source, Stance.DISCARDED, (room.place,))


def _by_pronoun(answer: Utterance, job: CallJob) -> Iterator[Actuacion]:
    """ "Cambiarlas no" and "en vez de arreglarla" can only be said of the one job that there is."""
    words = [token.text for token in answer.tokens]
    for at, token in enumerate(answer.tokens if len(job.prefs.actuaciones) == len(job.works) == 1 else ()):
        is_replaced = " ".join(words[:at]).endswith(_REFUSING)
        is_denied = words[at + 1 : at + 2] == ["no"] and _ends_at(words, at + 2)
        if (verb := verb_before_a_pronoun(token.text)) and (is_denied or is_replaced) and _does(verb, job.works[0]):
            yield Actuacion(job.works[0].key, _cite(answer, at, at + 1), Stance.DISCARDED)


def _does(verb: str, work: shapes.Actuacion) -> bool:
    """ "Pintarla no" denies no new railing."""
    generic = ("arreglar", "reparar") if work.label.startswith("Repara") else ("cambiar", "poner")
    return verb in generic or bool(stems(verb) & stems(work.label))


def _names(answer: Utterance, own: set[str]) -> Iterator[tuple[int, int]]:
    """The runs of tokens that name a job: "puerta corredera", "placa de inducción"."""
    inside = [at for at, token in enumerate(answer.tokens) if stems(token.text) & own]
    while inside:
        first = last = inside.pop(0)
        while inside and (inside[0] == last + 1 or (inside[0] == last + 2 and answer.tokens[last + 1].text in _LINKS)):
            last = inside.pop(0)
        yield first, last + 1


def _around(answer: Utterance, first: int, stop: int, index: PhraseIndex[str]) -> TextSource | None:
    words = [token.text for token in answer.tokens]
    first -= first > 0 and words[first - 1] in _ARTICLES
    pattern, hidden = [*words[:first], _NAME, *words[stop:]], stop - first - 1
    # "El grifo de la ducha no" denies no shower.
    is_a_complement = first > 0 and words[first - 1] in _LINKS | {"en", "para", "con"}
    if any(figure.end + 1 == answer.tokens[first].start for figure in counts_in(answer)):
        return None  # "Con dos splits sobra" counts them.
    for match in index.find(pattern):
        is_undone = pattern[max(match.first - 1, 0) : match.first] == ["no"]
        fits = match.first <= first < match.stop and not (is_a_complement and match.first == first)
        if fits and not is_undone and _ends_at(pattern, match.stop) and not _is_kept(pattern, match.stop):
            return _cite(answer, match.first, match.stop + hidden)
    return None


def _is_kept(words: Sequence[str], stop: int) -> bool:
    """ "La isla déjala, pero quita la campana" keeps it."""
    return words[stop - 1].startswith("dej") and "pero" in words[stop : stop + 2]


def _later(answer: Utterance, first: int, stop: int) -> TextSource | None:
    """ "El aire, que es muy caro, quítalo", with no other job named between."""
    words, end = [token.text for token in answer.tokens], answer.tokens[stop - 1].end
    others = (name.source.start for name in answer.names if JOB in name.meanings and name.source.start >= end)
    reach = min(others, default=len(answer.text))
    found = (match for match in _index("pronouns").find(words) if end <= answer.tokens[match.first].start < reach)
    return next((_cite(answer, first, match.stop) for match in found), None)


def _ends_at(words: Sequence[str], at: int) -> bool:
    return at >= len(words) or words[at] in _ENDINGS


def _cite(answer: Utterance, first: int, stop: int) -> TextSource:
    return answer.cite(answer.tokens[first].start, answer.tokens[stop - 1].end, RULE)
