import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from plano.budget.vocabulary import TipoReforma
from plano.firms.commands import firm_named
from voice.call.services import agent_of
from voice.leads.models import Lead
from voice.preferences.shapes import RawCallData
from voice.script.dialogue import MAX_ANSWER, hang_up
from voice.script.state import Estado


class Command(BaseCommand):
    help = "La llamada en un terminal: una respuesta por línea, y al final el resultado en JSON. No guarda nada."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--firm", default="demo")
        parser.add_argument("--tipo", required=True, choices=[tipo.value for tipo in TipoReforma])
        parser.add_argument("--m2")

    def handle(self, *args: Any, firm: str, tipo: str, m2: str | None, **options: Any) -> None:
        field = Lead._meta.get_field("m2_suelo")
        try:
            area = field.clean(field.formfield().clean(m2), None)
        except ValidationError as error:
            raise CommandError(f"--m2: {' '.join(error.messages)}") from None
        agent = agent_of(firm_named(firm), RawCallData(TipoReforma(tipo), area))
        dialogue = agent.start(timezone.now())
        self._say(dialogue.saying)
        while dialogue.estado is Estado.ACTIVE:
            line = sys.stdin.buffer.readline().decode("utf-8-sig", "replace")
            if len(line.strip()) > MAX_ANSWER:
                self._say(f"Una respuesta puede tener como mucho {MAX_ANSWER} caracteres.")
                continue
            dialogue = agent.answer(dialogue, line, timezone.now()) if line else hang_up(dialogue)
            self._say(dialogue.saying)
        result = {"estado": dialogue.estado, "raw": dialogue.raw(agent.form).to_wire()}
        self._say(json.dumps(result, ensure_ascii=False))

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
