"""Changes tried on a quote and priced. Nothing here is stored."""

import hashlib
import json
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from interpretation.text.evidence import TextSource
from plano.budget.tax import rate_change
from voice.changes.reading import read_request
from voice.changes.wording import Wording
from voice.preferences.changes import CLEAR, EXCLUSIONS, JOBS, ROOMS, SET, Change
from voice.preferences.materials import materials_of
from voice.preferences.revision import still_priced
from voice.quotes.models import Quote
from voice.quotes.pricing import Toolkit
from voice.quotes.recalculation import LINES, Repricing, Trial
from voice.quotes.reconciliation import ORPHANED, OTHER_PRICE
from voice.quotes.review import pricing_of

MAX_STEPS = 40
PRICED = frozenset({JOBS, EXCLUSIONS, "materialSelections", "ajustes"})


@dataclass(frozen=True)
class ProposedStep:
    """One thing that a person ticks or leaves."""

    changes: tuple[Change, ...]
    """What was asked for, then what that needs done to lines that were edited or removed by hand."""
    label: str
    amount: int
    """What it does to the total, tax included."""
    warning: str = ""

    @property
    def source(self) -> TextSource | None:
        return self.changes[0].source

    @property
    def id(self) -> str:
        """A hash of the change and its amount, so that a step is applied only at the price that was shown."""
        return hashlib.sha256(json.dumps([self.changes[0].to_wire(), self.amount]).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Proposal:
    steps: Sequence[ProposedStep]
    not_understood: Sequence[TextSource]
    pricing: Quote.Pricing
    """How fully the quote would be priced with the ticked steps."""
    amounts: Mapping[str, int]
    """By the id of each ticked step, what it adds to the ticked ones before it."""

    @property
    def amount(self) -> int:
        return sum(self.amounts.values())

    @property
    def rows(self) -> list[tuple[ProposedStep, bool, int]]:
        """Each step, whether it is ticked, and its amount."""
        return [(step, step.id in self.amounts, self.amounts.get(step.id, step.amount)) for step in self.steps]


def changes_of(steps: Iterable[ProposedStep]) -> list[Change]:
    return [change for step in steps for change in step.changes]


class Trials:
    def __init__(self, quote: Quote) -> None:
        self.quote, self.toolkit = quote, Toolkit.for_quote(quote)
        self.prefs = still_priced(quote.preferences, self.toolkit.book)
        self.conceptos = list(quote.conceptos.all())
        self._repricing = Repricing(quote, self.conceptos, self.toolkit)
        self.budget = self._repricing.as_it_stands()
        self.setting = self.toolkit.setting(quote.raw)
        self.materials = materials_of(self.toolkit.lexicon, self.toolkit.book)
        self._tried: list[tuple[list[Change], Trial]] = [([], Trial(self.prefs, self.budget, self.conceptos))]

    def trial(self, changes: Iterable[Change]) -> Trial:
        """Each step starts from where the last one ended, so most trials are wanted twice."""
        changes = list(changes)
        if not (found := next((trial for tried, trial in self._tried if tried == changes), None)):
            self._tried.append((changes, found := self._repricing.what_if(changes)))
        return found

    def propose(self, text: str, *, from_firm: bool = False, ticked: Container[str] | None = None) -> Proposal:
        """Each step is priced on top of those before it, so the amounts add up. By default all are `ticked`."""
        reading = read_request(text, self.prefs, self.budget, self.setting, from_firm=from_firm)
        steps: list[ProposedStep] = []
        for change in reading.changes[:MAX_STEPS]:
            steps.append(self.step(change, steps))
        beyond = [change.source for change in reading.changes[MAX_STEPS:] if change.source]
        taken, amounts, last = [], {}, self.trial([])
        for step in (step for step in steps if ticked is None or step.id in ticked):
            taken.append(step)
            before, last = last, self.trial(changes_of(taken))
            amounts[step.id] = last.budget.total - before.budget.total
        pricing = pricing_of(last.budget, last.preferences, last.conceptos)
        return Proposal(steps, [*reading.not_understood, *beyond], pricing, amounts)

    def step(self, change: Change, after: Sequence[ProposedStep] = ()) -> ProposedStep:
        earlier = changes_of(after)
        before = self.trial(earlier)
        trial = self.trial([*earlier, change])
        if needed := self._line_changes(change, trial):
            trial = self.trial([*earlier, change, *needed])
        amount = trial.budget.total - before.budget.total
        flagged = {row.key for row in self.conceptos if row.warning}
        edited = [str(row) for row in trial.conceptos if row.warning == OTHER_PRICE and row.key not in flagged]
        warning = f"Conserva lo que editaste a mano en «{edited[0]}»: revísalo después." if edited else ""
        if change.param == ROOMS and "tipo" in change.value and change.value["m2"] is None:
            warning = "No dice cuánto mide: se calcula con el tamaño habitual."
        elif not amount and change.param.split(".")[0] in PRICED and _shown(before) == _shown(trial):
            warning = "No cambia nada en el presupuesto."
        repeated = amount and any(step.warning == warning for step in after)
        labels = {row.key: str(row) for row in self.conceptos}
        label = Wording(before.preferences, trial.preferences, self.setting, labels).describe(change)
        flip = rate_change(before.budget.impuesto, trial.budget.impuesto) if before.budget.total else ""
        return ProposedStep((change, *needed), label, amount, f"{'' if repeated else warning} {flip}".strip())

    def _line_changes(self, change: Change, trial: Trial) -> list[Change]:
        """What is asked for in so many words goes even if it was edited, and comes back even if it was removed."""
        orphans = {row.key for row in self.conceptos if row.warning == ORPHANED}
        asked = (change.op, change.param) == (SET, JOBS) and change.source
        wanted = {job.id for job in trial.preferences.actuaciones if asked and change.source in job.words}
        wanted -= {line.actuacion for line in trial.budget.lines}
        return [
            Change(SET if row.removed else CLEAR, LINES, row.key)
            for row in trial.conceptos
            if (
                row.computed["actuacion"] in wanted
                if row.removed
                else row.warning == ORPHANED and row.key not in orphans
            )
        ]


def _shown(trial: Trial) -> list[tuple[str, bool, int]]:
    return [(line.label, line.opcional, line.importe) for line in trial.budget.partidas]
