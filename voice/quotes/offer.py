"""An offer: everything that a client may see of a quote, as one frozen value."""

from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, Self

from plano.budget.money import from_json_number, json_number, percent_of
from plano.budget.result import BudgetResult
from plano.budget.wire import Json, partida_from_wire, partida_to_wire, tax_rule_from_wire, tax_rule_to_wire
from plano.catalog.wording import WorkWording

STORED_VERSION = 2


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    nif: str = ""
    address: str = ""
    phone: str = ""
    email: str = ""


class Payment(NamedTuple):
    label: str
    percent: Decimal
    importe: int


@dataclass(frozen=True)
class Offer:
    firm: Party
    client: Party
    title: str
    budget: BudgetResult
    """The budget's costs and margin settle the tax of any picked options. No document prints them, nor a `motivo`."""
    issued_on: date
    valid_until: date
    number: str = ""
    """Empty in a draft."""
    version: int = 1
    site: str = ""
    starts_on: date | None = None
    ends_on: date | None = None
    schedule: tuple[tuple[str, Decimal], ...] = ()
    """Each payment's moment and percentage."""
    guarantee: str = ""
    notes: str = ""
    off_premises: bool = True
    """Agreed away from the firm's premises, which gives 14 days to withdraw."""
    show_line_prices: bool = True
    color: str = "#1f5c4d"
    incomplete: bool = False
    """Something is still por valorar. Only a draft says so: what is sent is the firm's price for what it lists."""
    wording: Mapping[str, WorkWording] | None = field(default_factory=dict)
    """By key, for the engine's lines. None in a version that was sent with its partidas listed one by one."""
    summary: str = ""
    excluded: tuple[str, ...] = ()
    clauses: str = ""
    iban: str = ""
    show_measurements: bool = False
    room_sizes: tuple[str, ...] = ()
    photos: tuple[str, ...] = ()
    """The names in storage of the firm's own photos of the site."""

    @cached_property
    def rooms(self) -> list[str]:
        return list(dict.fromkeys(line.estancia for line in self.budget.lines if line.estancia))

    @property
    def payments(self) -> list[Payment]:
        """The schedule in cents. It adds up to the total, since each payment is a step in the rounded running sum."""
        payments, share, paid = [], Decimal(0), 0
        for label, percent in self.schedule:
            share += percent
            payments.append(Payment(label, percent, percent_of(self.budget.total, share) - paid))
            paid += payments[-1].importe
        return payments

    def to_wire(self) -> Json:
        return {
            "stored_version": STORED_VERSION,
            **{name: getattr(self, name) for name in (*_PLAIN, *_OPTIONAL)},
            **{name: (day := getattr(self, name)) and day.isoformat() for name in _DATES},
            "firm": asdict(self.firm),
            "client": asdict(self.client),
            "schedule": [[label, json_number(percent)] for label, percent in self.schedule],
            "lines": [partida_to_wire(line) for line in self.budget.lines],
            "tax_rule": tax_rule_to_wire(self.budget.tax_rule),
            "tax_conditions": sorted(self.budget.tax_conditions),
            "discount_percent": json_number(self.budget.discount_percent),
            "unit_costs": dict(self.budget.unit_costs),
            "wording": self.wording and {key: astuple(words) for key, words in self.wording.items()},
            **{name: list(getattr(self, name)) for name in _LISTS},
        }

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        if data["stored_version"] != STORED_VERSION:
            raise ValueError(f"This offer is not stored in version {STORED_VERSION}.")
        budget = BudgetResult(
            lines=tuple(map(partida_from_wire, data["lines"])),
            tax_rule=tax_rule_from_wire(data["tax_rule"]),
            tax_conditions=frozenset(data["tax_conditions"]),
            discount_percent=from_json_number(data["discount_percent"]),
            unit_costs=data.get("unit_costs", {}),
        )
        wording = data.get("wording")
        dates: Json = {name: data[name] and date.fromisoformat(data[name]) for name in _DATES}
        lists: Json = {name: tuple(data[name]) for name in _LISTS if name in data}
        return cls(
            **{name: data[name] for name in _PLAIN},
            **{name: data[name] for name in _OPTIONAL if name in data},
            **dates,
            wording=wording and {key: WorkWording(*words) for key, words in wording.items()},
            **lists,
            firm=Party(**data["firm"]),
            client=Party(**data["client"]),
            schedule=tuple((label, from_json_number(percent)) for label, percent in data["schedule"]),
            budget=budget,
        )


_PLAIN = ("title", "number", "version", "site", "guarantee", "notes", "off_premises", "show_line_prices", "color")
_OPTIONAL = ("summary", "clauses", "iban", "show_measurements")
_LISTS = ("excluded", "room_sizes", "photos")
"""Older versions were stored without these, or the optional ones."""
_DATES = ("issued_on", "valid_until", "starts_on", "ends_on")
