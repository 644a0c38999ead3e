import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django_scopes import scope

from plano.budget.wire import Json
from plano.firms.commands import firm_named
from voice.call.retell import payloads
from voice.call.services import may_be_called
from voice.leads.models import Lead


class Command(BaseCommand):
    help = "Escribe en JSON lo que hay que enviar a Retell. No se conecta a él."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("payload", choices=["llm", "agent", "call"])
        parser.add_argument("--firm", default="demo")
        parser.add_argument("--llm-id", help="para «agent»: lo que devolvió create-retell-llm")
        parser.add_argument("--voice-id", help="para «agent»: una voz en español de Retell")
        parser.add_argument("--lead", type=int, help="para «call»: el número de la solicitud")

    def handle(self, *args: Any, payload: str, **options: Any) -> None:
        firm = firm_named(options["firm"])
        if payload == "llm":
            body = payloads.llm_payload(firm)
            with scope(firm=firm):
                payloads.note_as_sent(firm)
        elif payload == "agent":
            if not (options["llm_id"] and options["voice_id"]):
                raise CommandError("«agent» necesita --llm-id y --voice-id.")
            body = payloads.agent_payload(firm, options["llm_id"], options["voice_id"])
        else:
            with scope(firm=firm):
                body = self._call_fields(Lead.objects.filter(pk=options["lead"]).first())
        self.stdout.write(json.dumps(body, ensure_ascii=False, indent=2))

    def _call_fields(self, lead: Lead | None) -> Json:
        if lead is None:
            raise CommandError("«call» necesita en --lead el número de una solicitud de esa empresa.")
        if not may_be_called(lead):
            raise CommandError("Esta persona no ha aceptado recibir llamadas del asistente, o ha pedido no recibirlas.")
        return payloads.call_fields(lead)
