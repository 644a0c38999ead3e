"""Bars for an SVG, in whole units, which a template prints the same in any locale."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from panel.sending.months import Month, whole_period
from plano.templatetags.plano import round_euros

STEP, HEIGHT, BASELINE = 28, 80, 96


@dataclass(frozen=True)
class Bar:
    month: date
    x: int
    height: int
    behind: int
    """The height of a paler bar that this one is a part of."""
    label: str

    @property
    def y(self) -> int:
        return BASELINE - self.height

    @property
    def behind_y(self) -> int:
        return BASELINE - self.behind

    @property
    def label_y(self) -> int:
        return min(self.y, self.behind_y) - 4


@dataclass(frozen=True)
class Chart:
    title: str
    headline: str
    caption: str
    bars: Sequence[Bar]


def charts_of(months: list[Month]) -> list[Chart]:
    period = whole_period(months)
    return [
        Chart("Solicitudes", str(period.leads), "Por mes de llegada.", _bars(months, lambda m: m.leads or None, str)),
        Chart(
            "Importe ganado",
            round_euros(period.won_amount),
            f"De {round_euros(period.quoted)} ofertados, en tono claro. Cifras de lo ganado, en miles de euros.",
            _bars(months, lambda m: m.won_amount or None, _thousands, behind=lambda m: m.quoted),
        ),
        Chart(
            "Tasa de éxito",
            "—" if period.win_rate is None else f"{period.win_rate} %",
            "Porcentaje de ganadas entre las ya decididas.",
            _bars(months, lambda m: m.win_rate, str, top=100),
        ),
    ]


def _bars(
    months: Sequence[Month],
    value: Callable[[Month], int | None],
    label: Callable[[int], str],
    behind: Callable[[Month], int] = lambda month: 0,
    top: int = 1,
) -> list[Bar]:
    rows = [(month.start, value(month), behind(month)) for month in months]
    top = max(top, *(max(own or 0, whole) for _, own, whole in rows))

    def scaled(amount: int | None) -> int:
        return max(1, round(HEIGHT * amount / top)) if amount and amount > 0 else 0

    return [
        Bar(start, position * STEP, scaled(own), scaled(whole), "" if own is None else label(own))
        for position, (start, own, whole) in enumerate(rows)
    ]


def _thousands(cents: int) -> str:
    thousands = cents / 100_000
    return f"{thousands:.{1 if thousands < 10 else 0}f}".replace(".", ",")
