import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from rest_framework.exceptions import ValidationError

from panel.documents import CONTENT_TYPES, render
from panel.installation import DEMO
from plano.api.strict import flatten
from plano.budget.provinces import PROVINCES
from plano.budget.result import BudgetResult
from plano.budget.wire import budget_to_wire
from plano.firms.commands import firm_named
from plano.lib.jsonlines import BadLine, JsonLinesCommand, parse_line
from voice.preferences.guard import RefusedPreferences
from voice.preferences.serializers import RawCallDataSerializer
from voice.preferences.shapes import AbstractedPreferences, RawCallData
from voice.quotes.budgets import blank_quote, draft_offer, logo_of
from voice.quotes.naming import name_of
from voice.quotes.offer import Party
from voice.quotes.pricing import Toolkit


class Command(JsonLinesCommand):
    help = "Lee un RawCallData por línea y escribe sus preferencias y su presupuesto. No guarda nada."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--firm", default=DEMO, help="La empresa cuyos precios y vocabulario se usan.")
        parser.add_argument("--format", choices=["json", *CONTENT_TYPES], default="json")

    def handle(self, *args: Any, **options: Any) -> None:
        self.firm = firm_named(options["firm"])
        self.toolkit = Toolkit.of(self.firm)
        if options["format"] == "json":
            super().handle(*args, **options)
        else:
            sys.stdout.buffer.write(self.document(options))

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        _, prefs, budget = self.priced(data)
        return {"preferencias": prefs.to_wire(), "presupuesto": budget_to_wire(budget)}

    def document(self, options: dict[str, Any]) -> bytes:
        lines = [line for line in options["file"] or sys.stdin.buffer if line.strip()]
        if len(lines) != 1:
            raise CommandError(f"Un documento es un solo presupuesto, y la entrada tiene {len(lines)} líneas.")
        try:
            raw, prefs, budget = self.priced(parse_line(lines[0]))
        except BadLine as error:
            raise CommandError(error) from error
        quote = blank_quote(self.firm, raw_data=raw.to_wire(), preferences_data=prefs.to_wire(), job=name_of(prefs))
        offer = draft_offer(quote, budget, Party(""), PROVINCES.get(raw.provincia or "", ""))
        return render(offer, options["format"], logo_of(self.firm))

    def priced(self, data: Any) -> tuple[RawCallData, AbstractedPreferences, BudgetResult]:
        try:
            raw = RawCallData.from_wire(RawCallDataSerializer.parse(data))
            return raw, *self.toolkit.quote(raw)
        except ValidationError as error:
            faults = (f"{fault['path']}: {fault['message']}".removeprefix(": ") for fault in flatten(error.detail))
            raise BadLine(" ".join(faults)) from error
        except RefusedPreferences as error:
            raise BadLine(str(error)) from error
