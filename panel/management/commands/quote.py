import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django_scopes import scope
from rest_framework.exceptions import ValidationError

from panel.documents import CONTENT_TYPES, render
from panel.installation import DEMO
from panel.takeoffs.report import Report
from plano.api.strict import flatten
from plano.budget.provinces import PROVINCES
from plano.budget.result import BudgetResult
from plano.budget.wire import budget_to_wire
from plano.catalog.imports.arguments import add_file_options, file_options
from plano.catalog.imports.files import bytes_at
from plano.catalog.imports.reading import Problem, Unreadable
from plano.catalog.takeoffs.reader import FIELDS, read_takeoff
from plano.catalog.takeoffs.takeoff import Takeoff
from plano.firms.commands import firm_named
from plano.lib.jsonlines import BadLine, JsonLinesCommand, parse_line, write_json
from voice.preferences.guard import RefusedPreferences
from voice.preferences.serializers import RawCallDataSerializer
from voice.preferences.shapes import AbstractedPreferences, RawCallData
from voice.preferences.wire import preferences_to_wire
from voice.quotes.budgets import blank_quote, draft_offer, logo_of
from voice.quotes.naming import name_of
from voice.quotes.offer import Party
from voice.quotes.pricing import Toolkit

SHOWN_PROBLEMS = 20


class Command(JsonLinesCommand):
    help = (
        "Lee un RawCallData por línea y escribe sus preferencias y su presupuesto, o valora un archivo. No guarda nada."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--firm", default=DEMO, help="La empresa cuyos precios y vocabulario se usan.")
        parser.add_argument("--format", choices=["json", *CONTENT_TYPES], default="json")
        parser.add_argument("--from", type=Path, dest="source", help="Mediciones en BC3, XLSX, XLS, ODS o CSV.")
        parser.add_argument("--own-prices", action="store_true", help="Con los precios de la empresa, y no los suyos.")
        add_file_options(parser, FIELDS)

    def handle(self, *args: Any, **options: Any) -> None:
        self.firm = firm_named(options["firm"])
        if options["source"]:
            with scope(firm=self.firm):
                self.from_file(options)
            return
        if options["own_prices"]:
            raise CommandError("--own-prices va con --from ARCHIVO.")
        self.toolkit = Toolkit.of(self.firm)
        if options["format"] == "json":
            super().handle(*args, **options)
        else:
            sys.stdout.buffer.write(self.document(options))

    def from_file(self, options: dict[str, Any]) -> None:
        if options["file"]:
            raise CommandError("Indica un archivo de RawCallData o --from, pero no ambos.")
        try:
            takeoff = read_takeoff(bytes_at(options["source"]), file_options(options))
        except Unreadable as error:
            takeoff = Takeoff(problems=[Problem(str(error))])
        report = Report(takeoff, self.firm, options["own_prices"], options["overheads"])
        cause = " ".join(problem.for_terminal for problem in takeoff.problems[:SHOWN_PROBLEMS])
        if options["format"] == "json":
            write_json(self.stdout, {"error": cause} if cause else report.to_wire())
            if cause:
                sys.exit(1)
        elif cause:
            raise CommandError(cause)
        else:
            for warning in report.warnings:
                self.stderr.write(warning)
            sys.stdout.buffer.write(render(report.offer(), options["format"], logo_of(self.firm)))

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        _, prefs, budget = self.priced(data)
        return {"preferencias": preferences_to_wire(prefs), "presupuesto": budget_to_wire(budget)}

    def document(self, options: dict[str, Any]) -> bytes:
        lines = [line for line in options["file"] or sys.stdin.buffer if line.strip()]
        if len(lines) != 1:
            raise CommandError(f"Un documento es un solo presupuesto, y la entrada tiene {len(lines)} líneas.")
        try:
            raw, prefs, budget = self.priced(parse_line(lines[0]))
        except BadLine as error:
            raise CommandError(error) from error
        quote = blank_quote(
            self.firm, raw_data=raw.to_wire(), preferences_data=preferences_to_wire(prefs), job=name_of(prefs)
        )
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
