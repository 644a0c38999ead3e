"""The same job at three qualities, each keeping the customer's explicit choices."""

from dataclasses import dataclass

from plano.budget.result import BudgetResult
from plano.budget.surfaces import SURFACE_WORKS
from plano.budget.vocabulary import Calidad, Origen
from plano.budget.wire import Json
from voice.changes.trials import ProposedStep, Trials, changes_of
from voice.offers.outline import tax_label
from voice.preferences.changes import SET, Change
from voice.quotes.models import Quote


@dataclass(frozen=True)
class Quality:
    calidad: Calidad
    budget: BudgetResult
    step: ProposedStep | None
    """What takes the quote there; None for the quality that it has."""

    @property
    def materials(self) -> list[str]:
        supplied = (line for line in self.budget.charged if line.work in SURFACE_WORKS and line.material_share)
        return list(dict.fromkeys(line.label for line in supplied))

    @property
    def extras(self) -> list[str]:
        return list(dict.fromkeys(line.label for line in self.budget.charged if line.origen is Origen.EXTRA))

    def for_client(self) -> Json:
        """Totals and names only, which hold whether or not the offer shows line prices."""
        return {
            "calidad": self.calidad.value,
            "label": self.calidad.label,
            "current": self.step is None,
            "total": self.budget.total,
            "tax": tax_label(self.budget),
            "materials": self.materials,
            "extras": self.extras,
        }


def three_qualities(trials: Trials) -> list[Quality]:
    def at(calidad: Calidad) -> Quality:
        if calidad is trials.prefs.calidad_global:
            return Quality(calidad, trials.budget, None)
        step = trials.step(Change(SET, "calidadGlobal", calidad.value))
        return Quality(calidad, trials.trial(changes_of([step])).budget, step)

    return [at(calidad) for calidad in Calidad]


def frozen_qualities(quote: Quote) -> list[Json] | None:
    """The three qualities for a sent version, or None where quality changes nothing, as in a quote made by hand."""
    qualities = three_qualities(Trials(quote))
    return [each.for_client() for each in qualities] if len({each.budget.total for each in qualities}) > 1 else None
