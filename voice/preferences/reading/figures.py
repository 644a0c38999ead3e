"""What the figures of a text say: the target, the floor area and the time to start."""

from decimal import Decimal

from interpretation.text.quantities import AREA, BY, LENGTH, RANGE, Quantity
from plano.budget.vocabulary import Urgencia
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import CORRECT, Noun, Predicate, Unit
from voice.preferences.wishes import Stated

LEAST_TARGET, MOST_TARGET = 300, 5_000_000
LEAST_AREA, MOST_AREA = 1, 2_000
LONGEST_SIDE = 30
SOON_DAYS, LATER_DAYS, FURTHEST_DAYS = 31, 200, 800
_MEASURED = frozenset({"elemento", "pieza", "objeto", "material", "superficie", "estructural"})


def _clause_start(passage: Passage, first: int, reach: int) -> int:
    for at in range(first - 1, max(first - reach, 0) - 1, -1):
        if passage.tokens[at].text in (".", ";", "\n", "!", "?"):
            return at + 1
    return first - reach


def read_target(passage: Passage, nouns: list[Noun]) -> Stated[int] | None:
    """The last amount that is called a budget or, failing one, the last in euros that is called nothing else."""
    best: tuple[int, Quantity] | None = None
    prices = {
        noun.term.first for noun in nouns if noun.term.figure and noun.prep == "de" and noun.root.role in _MEASURED
    }
    for figure in passage.figures:
        if (
            figure.first in prices
            or figure.unit
            or figure.currency not in (None, "EUR", "$")
            or not LEAST_TARGET <= figure.value <= MOST_TARGET
        ):
            continue
        rank = _target_rank(passage, figure)
        follows = (
            best is not None
            and figure.first - best[1].stop
            <= (14 if passage.says("enmienda", best[1].stop, min(figure.first, best[1].stop + 14)) else 6)
            and rank >= 0
            and (figure.scale > 1 or figure.value % 50 == 0)
        )
        if best and follows:
            best = max(best[0], rank), figure
        elif rank > 0 and (best is None or rank >= best[0]):
            best = rank, figure
    if best is None:
        return None
    figure = best[1]
    return Stated(int(figure.value * 100), passage.cite(figure.first, figure.stop, "cifra.presupuesto"))


def _target_rank(passage: Passage, figure: Quantity) -> int:
    start = _clause_start(passage, figure.first, 9)
    budget = passage.says("presupuesto", start, figure.first) or 0
    other = passage.says("otro_importe", start, figure.first) or 0
    if any(
        passage.typed(at).endswith(("ó", "aron", "ieron"))
        for at in range(max(start, figure.first - 3, 0), figure.first)
    ):
        other = figure.first  # Something that happened, with that much money.
    after = passage.says("presupuesto", figure.stop, figure.stop + 3)
    if (other and other >= budget and not after) or passage.says("otro_importe", figure.stop, figure.stop + 1):
        return -1
    year = not figure.currency and 1900 <= figure.value <= 2100 and figure.value != 2000
    if not year and (budget or after):
        return 2 if figure.currency or figure.scale > 1 or figure.value % 50 == 0 else 0
    return int(bool(figure.currency) or (figure.scale > 1 and figure.value > 2100))


def read_area(passage: Passage, units: list[Unit]) -> Stated[Decimal] | None:
    owners = {unit.term.first: at for at, unit in enumerate(units) if unit.term.figure}
    found: Stated[Decimal] | None = None
    previous: Quantity | None = None
    last_stop = 0
    for figure in passage.figures:
        first, area = figure.first, None
        if (
            previous
            and (figure.link == BY or _is_other_side(passage, previous, figure))
            and max(figure.value, previous.value) <= LONGEST_SIDE
        ):
            first, area = previous.first, figure.value * previous.value
        elif (
            figure.unit == AREA
            or (figure.unit == LENGTH and figure.value >= 3)
            or (
                found
                and not figure.unit
                and not figure.currency
                and _is_correction(units, owners.get(first), last_stop)
            )
        ):
            area = figure.value
        previous = figure
        at = owners.get(first)
        if area is None or at is None or not LEAST_AREA <= area <= MOST_AREA:
            continue
        if _measures_a_thing(units, at) or (first == figure.first and _is_one_side(passage, figure)):
            continue
        if found is None or first < last_stop or figure.link == RANGE or _is_correction(units, at, last_stop, 16):
            found, last_stop = Stated(area, passage.cite(first, figure.stop, "cifra.superficie")), figure.stop
    return found


def _is_other_side(passage: Passage, one: Quantity, other: Quantity) -> bool:
    """ "Dos metros de ancho por tres de largo"."""
    named = passage.says("lado", one.stop, one.stop + 2) and passage.says("lado", other.stop, other.stop + 2)
    return bool(named) and other.first - one.stop <= 4


def _is_one_side(passage: Passage, figure: Quantity) -> bool:
    return figure.unit != AREA and passage.says("medida_ajena", figure.stop, figure.stop + 2) is not None


def _is_correction(units: list[Unit], at: int | None, after: int, reach: int = 6) -> bool:
    """Whether a correction comes just before this figure, or just after the last one."""
    if at is None or units[at].term.first - after > 5 * reach:
        return False
    cues = [
        u.term.first
        for u in units[max(at - 16, 0) : at]
        if isinstance(u, Predicate) and (u.act is CORRECT or u.cue == "no")
    ]
    first = units[at].term.first
    return any(after <= cue <= after + 3 or (first - 4 <= cue and first - after <= reach) for cue in cues)


def _measures_a_thing(units: list[Unit], at: int) -> bool:
    """ "Una isla de tres metros", "cuatro metros de encimera"."""
    figure = units[at]
    assert isinstance(figure, Noun)
    after = units[at + 1] if at + 1 < len(units) else None
    if isinstance(after, Noun) and after.prep == "de" and after.role in _MEASURED and after.value != "suelo":
        return after.role != "material" or figure.term.figure is None or figure.term.figure.unit != AREA
    if figure.prep in ("a", "lugar"):
        return True
    for unit in reversed(units[max(at - 4, 0) : at]):
        if isinstance(unit, Noun):
            if (unit.role == "estancia" and unit.root.role not in _MEASURED) or unit.sentence != figure.sentence:
                return False
            if (
                unit.root.role == "palabra"
                and unit.root.definite
                and unit.root is unit
                and not unit.prep
                and isinstance(units[at - 1], Predicate)
                and units[at - 2] is unit
            ):
                return figure.term.figure is not None and figure.term.figure.unit != AREA
            if unit.root.role in _MEASURED:
                attached = figure.prep == "de" or not figure.links or isinstance(units[at - 1], Predicate)
                is_area = figure.term.figure is not None and figure.term.figure.unit == AREA
                return (
                    attached
                    and unit.root.value != "suelo"
                    and not (is_area and figure.prep != "de" and unit.root.value != "pared")
                )
    return False


def read_deadline(passage: Passage, words: list[Noun]) -> Stated[Urgencia] | None:
    """ "En tres semanas", "dentro de mes y medio"."""
    days, found = passage.vocabulary.days, None
    spans = [noun.term.first for noun in words if noun.value in days] + [f.noun for f in passage.figures if f.noun]
    if not spans:
        return None
    figures = {figure.stop: figure for figure in passage.figures} | {f.noun: f for f in passage.figures if f.noun}
    for at in sorted(spans):
        length = days.get(passage.tokens[at].text)
        if not length:
            continue
        figure = figures.get(at) or (figures.get(at - 1) if passage.tokens[at - 1].text == "de" else None)
        first = figure.first if figure else at - (at > 0 and passage.tokens[at - 1].text in ("un", "una"))
        and_a_half = [token.text for token in passage.tokens[at + 1 : at + 3]] in (["y", "medio"], ["y", "media"])
        if not (figure or first < at or and_a_half) or passage.says("plazo", first - 4, first) not in (
            first,
            first - 1,
            first - 2,
        ):
            continue
        if passage.says("obra", first - 12, at + 8) is None and len(passage.tokens) > 8:
            continue
        total = length * (figure.value if figure else Decimal("1.5") if and_a_half else 1)
        if total > FURTHEST_DAYS:
            continue
        urgencia = Urgencia.ALTA if total <= SOON_DAYS else Urgencia.MEDIA if total <= LATER_DAYS else Urgencia.BAJA
        found = Stated(urgencia, passage.cite(first, at + 1 + 2 * and_a_half, "cifra.plazo"))
    return found
