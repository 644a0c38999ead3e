"""What a client may add to an offer. The lines of an optional job are taken together or not at all."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from plano.budget.result import SITE, BudgetResult, Partida


@dataclass(frozen=True, slots=True)
class Option:
    lines: Sequence[Partida]

    @property
    def main(self) -> Partida:
        """The option's dearest line, whose key stands for the option in a form."""
        return max(self.lines, key=lambda line: line.importe)

    @property
    def importe(self) -> int:
        return sum(line.importe for line in self.lines)

    def is_among(self, picks: Collection[str]) -> bool:
        return any(line.key in picks for line in self.lines)

    def replaced_in(self, budget: BudgetResult) -> list[Partida]:
        keys = {key for line in self.lines for key in line.replaces}
        return [line for line in budget.charged if line.key in keys]


def options_of(budget: BudgetResult) -> list[Option]:
    """A line that the firm has made optional within a job that is charged stands alone."""
    charged = {"", SITE, *(line.actuacion for line in budget.charged)}
    grouped: dict[tuple[str, str], list[Partida]] = {}
    for line in budget.opcionales:
        grouped.setdefault((line.actuacion, line.key if line.actuacion in charged else ""), []).append(line)
    return [Option(lines) for lines in grouped.values()]


def picked_keys(budget: BudgetResult, picks: Collection[str]) -> list[str]:
    return [line.key for option in options_of(budget) if option.is_among(picks) for line in option.lines]
