"""From the words that name jobs to one actuación for each job in each place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation import heads
from interpretation.renovation.brief import Actuacion, Manner, Place, Stance, Stated
from interpretation.renovation.mentions import Mention
from interpretation.renovation.prices import price_among
from interpretation.renovation.reading import Measure, Reading
from interpretation.renovation.terms import ONE, WORD
from interpretation.renovation.vocabulary import JOB
from interpretation.text.evidence import TextSource
from plano.budget.vocabulary import Parte

_STANCES = (Stance.WANTED, Stance.DOUBTED, Stance.DISCARDED)
_PARTS = {part.value: part for part in Parte}


def read_actuaciones(reading: Reading) -> tuple[Actuacion, ...]:
    measures = reading.measures_by_job()
    found = []
    alike = _same_jobs(reading)
    for places, mentions in ((places, own) for places, group in alike for own in _by_price(reading, group, measures)):
        own = sorted({measure for mention in mentions for measure in measures.get(mention.at, ())})
        job = _measured(_actuacion(reading, mentions, places), reading, mentions, own)
        found.append(replace(job, price=price) if (price := price_among(reading, own)) else job)
        named = reading.passage.terms[mentions[0].at].meanings.get(JOB)
        if job.key in reading.passage.vocabulary.removals and named and named.value != job.key:
            found.append(Actuacion(named.value, job.source, Stance.DISCARDED, places))
    return tuple(sorted(_totalled(found), key=lambda job: job.source.start))


def _by_price(
    reading: Reading, mentions: Sequence[Mention], measures: Mapping[int, Sequence[Measure]]
) -> list[list[Mention]]:
    """ "Dos ventanas a 500 y una a 700" are two jobs. A mention with no figure goes with the one before it."""
    groups: list[list[Mention]] = []
    priced = counted = False
    for mention in mentions:
        earlier = {each for other in (groups[-1] if groups else ()) for each in measures.get(other.at, ())}
        own = [each for each in measures.get(mention.at, ()) if each not in earlier]
        has_price, has_count = bool(price_among(reading, own)), any(each.kind == heads.QUANTITY for each in own)
        if not groups or (priced and (has_price or (has_count and counted))) or (has_price and has_count and counted):
            groups.append([])
            priced = counted = False
        groups[-1].append(mention)
        priced, counted = priced or has_price, counted or has_count
    return groups


def _totalled(jobs: Sequence[Actuacion]) -> Iterator[Actuacion]:
    """In "aire en el salón y dos dormitorios, tres splits", the mention with no count is within the one that has it."""
    counted = {job.key: job for job in jobs if job.stance is Stance.WANTED and job.quantity and job.quantity.value > 1}
    within = [
        job
        for job in jobs
        if job.key in counted and job.stance is Stance.WANTED and not (job.quantity or job.part or job.price)
    ]
    for job in jobs:
        if job is counted.get(job.key) and job.places:
            places = (place for other in (*within, job) if other.key == job.key for place in other.places)
            yield replace(job, places=tuple(dict.fromkeys(places)))
        elif not any(job is other for other in within):
            yield job


def _same_jobs(reading: Reading) -> Iterator[tuple[tuple[Place, ...], list[Mention]]]:
    """A mention with no room is of the same job as the nearest that has one, unless they differ on wanting it."""
    by_key: dict[str, dict[tuple[Place, ...], list[Mention]]] = {}
    for mention in reading.mentions:
        by_key.setdefault(mention.key, {}).setdefault(reading.places_of(mention.at), []).append(mention)
    for groups in by_key.values():
        unplaced = groups.get((), [])
        stance = _stance(reading, unplaced) if unplaced else None
        if alike := [group for places, group in groups.items() if places and _stance(reading, group) is stance]:
            for mention in groups.pop(()):
                min(alike, key=lambda group: abs(group[0].at - mention.at)).append(mention)
        yield from ((places, sorted(group)) for places, group in groups.items())


def _acts(reading: Reading, mentions: Sequence[Mention]) -> dict[str, float]:
    """Every mention is trained to give the customer's last word, so they vote."""
    rows = reading.prediction.probabilities("act")[[mention.at for mention in mentions]]
    votes = [mention.probability for mention in mentions] @ rows
    return dict(zip(heads.HEADS["act"], votes.tolist(), strict=True))


def _stance(reading: Reading, mentions: Sequence[Mention]) -> Stance:
    return _stance_of(_acts(reading, mentions))


def _stance_of(acts: dict[str, float]) -> Stance:
    odds = (acts[heads.WANTED] + acts[heads.SUPPLIED], acts[heads.DOUBTED], acts[heads.DISCARDED] + acts[heads.KEPT])
    return _STANCES[odds.index(max(odds))]


def _actuacion(reading: Reading, mentions: Sequence[Mention], places: tuple[Place, ...]) -> Actuacion:
    acts = _acts(reading, mentions)
    stance = _stance_of(acts)
    parts = {reading.prediction.best("part", mention.at) for mention in mentions}
    return Actuacion(
        key=mentions[0].key,
        source=_source(reading, max(mentions, key=lambda mention: round(mention.probability, 1))),
        stance=stance,
        places=places,
        several=heads.SEVERAL in parts,
        part=_PARTS.get(parts.pop()) if len(parts) == 1 else None,
        supplied=stance is Stance.WANTED and acts[heads.SUPPLIED] > acts[heads.WANTED],
        kept=stance is Stance.DISCARDED and acts[heads.KEPT] > acts[heads.DISCARDED],
        manner=_manner(reading, mentions),
    )


def _manner(reading: Reading, mentions: Sequence[Mention]) -> Manner | None:
    said = (reading.prediction.best("manner", mention.at) for mention in mentions if reading.passage.genre.is_later)
    return next((Manner(manner) for manner in said if manner), None)


def _source(reading: Reading, mention: Mention) -> TextSource:
    """A mention's evidence. The rule names the entry that matched, and the job if the network chose another."""
    term = reading.passage.terms[mention.at]
    entry = next(iter(term.meanings.values()), None)
    rules = [entry.rule] if entry else []
    if not (entry and entry.kind == JOB and entry.value == mention.key):
        rules.append(f"red:{mention.key}")
    return reading.passage.cite(term, term, " + ".join(rules))


def _measured(job: Actuacion, reading: Reading, mentions: Sequence[Mention], measures: Sequence[Measure]) -> Actuacion:
    of = {kind: [m for m in measures if m.kind == kind] for kind in (heads.QUANTITY, heads.LENGTH, heads.SIZE)}
    if sizes := of[heads.SIZE]:
        job = replace(job, size=_size(reading, sizes[0]))
    if lengths := of[heads.LENGTH]:
        job = replace(job, length=_total(reading, lengths))
    # Of "dos tabiques, 18 m2 en total", the metres say more.
    metric = [measure for measure in of[heads.QUANTITY] if measure.figure.unit]
    if not (quantities := metric or of[heads.QUANTITY]):
        return _with_its_article(job, reading, mentions)
    total = _total(reading, quantities)
    if not metric and total.value == 1 and _is_in_several_rooms(job):
        return replace(job, several=True)
    return replace(
        job,
        quantity=total,
        counted=not metric and any(mention.at - quantities[0].at == 1 for mention in mentions),
        metric=bool(metric),
        sides=quantities[0].figure.sides if len(quantities) == 1 else None,
        several=False,
    )


def _with_its_article(job: Actuacion, reading: Reading, mentions: Sequence[Mention]) -> Actuacion:
    """ "Una ventana" is one, where "una ventana en cada cuarto" is several."""
    terms, at = reading.passage.terms, mentions[0].at
    if job.several or job.length or _is_in_several_rooms(job) or not at or terms[at - 1].word not in ONE:
        return job
    one = Stated(Decimal(1), reading.passage.cite(terms[at - 1], terms[at - 1], f"cifra.{heads.QUANTITY}"))
    return replace(job, quantity=one, counted=True) if terms[at - 1].role == WORD else job


def _is_in_several_rooms(job: Actuacion) -> bool:
    return len(job.places) > 1 or any(place.number is None for place in job.places)


def _total(reading: Reading, measures: Sequence[Measure]) -> Stated[Decimal]:
    """Figures add up, unless one is said to be their sum: "tres enchufes y una toma, cuatro en total"."""
    terms, last = reading.passage.terms, measures[-1]
    is_the_sum = last.figure.value >= sum(measure.figure.value for measure in measures[:-1])
    if is_the_sum and any(term.word == "total" for term in terms[max(last.at - 2, 0) : last.at + 4]):
        measures = [last]
    source = reading.passage.cite(terms[measures[0].at], terms[measures[-1].at], f"cifra.{measures[0].kind}")
    return Stated(sum((measure.figure.value for measure in measures), Decimal(0)), source)


def _size(reading: Reading, measure: Measure) -> Stated[str]:
    """A product's size as written, with a unit that the quantity reader does not know: "80 litros", "24 kW"."""
    passage = reading.passage
    first = last = passage.terms[measure.at]
    if first.stop < len(passage.tokens) and "contexto.contable" in passage.cues[first.stop]:
        last = passage.terms[measure.at + 1]
    source = passage.cite(first, last, f"cifra.{heads.SIZE}")
    return Stated(" ".join(source.matched.split()), source)
