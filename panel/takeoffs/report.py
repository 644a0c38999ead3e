"""A file of measurements priced for the command line, with nothing stored."""

from dataclasses import dataclass
from functools import cached_property

from panel.takeoffs.services import SOURCE, UNTITLED
from panel.takeoffs.valuation import Valued, Valuer, valued
from plano.budget.money import euros
from plano.budget.result import BudgetResult
from plano.budget.tax import territory_of
from plano.budget.vocabulary import TipoReforma
from plano.budget.wire import Json, budget_to_wire
from plano.catalog.book import price_book
from plano.catalog.takeoffs.takeoff import Takeoff
from plano.firms.models import Firm
from voice.quotes.budgets import blank_quote, draft_offer
from voice.quotes.models import Quote
from voice.quotes.offer import Offer, Party


@dataclass
class Report:
    takeoff: Takeoff
    firm: Firm
    own_prices: bool
    overheads: bool | None

    @cached_property
    def lines(self) -> list[Valued]:
        return valued(self.takeoff, self.firm, own_prices=self.own_prices, overheads=bool(self.overheads))

    @property
    def waiting(self) -> int:
        return sum(each.line.por_valorar for each in self.lines)

    @cached_property
    def warnings(self) -> list[str]:
        takeoff, waiting = self.takeoff, self.waiting
        warnings = list(map(str, takeoff.notes))
        if waiting:
            warnings.append(f"Partidas por valorar, que el total no incluye: {waiting}.")
        if takeoff.priced and not self.own_prices:
            if takeoff.stated_total not in (None, takeoff.total):
                stated = euros(takeoff.stated_total or 0)
                warnings.append(f"El archivo declara {stated}, y sus partidas suman {euros(takeoff.total)}.")
            if takeoff.overheads and self.overheads is None:
                warnings.append(f"El archivo declara {takeoff.overheads}, que el total no lleva. Opción: --overheads")
        return warnings

    @cached_property
    def budget(self) -> BudgetResult:
        tax_rule = price_book(self.firm).taxes[territory_of(None)]
        return BudgetResult(tuple(each.line for each in self.lines), tax_rule, avisos=tuple(self.warnings))

    def to_wire(self) -> Json:
        wire, lines = budget_to_wire(self.budget), {each.line.key: each for each in self.lines}
        valuer = Valuer(self.firm, self.takeoff.lines) if self.waiting else None
        for partida in wire["partidas"]:
            line, source, _ = lines[partida["key"]]
            choices = valuer.candidates(line) if valuer and line.por_valorar else []
            partida[SOURCE] = source.value or None
            partida["candidatos"] = [
                {"ref": choice.ref, "nombre": choice.nombre, "precio": choice.precio, "nota": choice.remark}
                for choice in choices
            ]
        return {"presupuesto": wire}

    def offer(self) -> Offer:
        quote = blank_quote(
            self.firm,
            raw_data={"tipoReforma": TipoReforma.OTRO.value},
            title=self.takeoff.title or UNTITLED,
            pricing=Quote.Pricing.INCOMPLETE if self.waiting else Quote.Pricing.COMPLETE,
        )
        return draft_offer(quote, self.budget, Party(""))
