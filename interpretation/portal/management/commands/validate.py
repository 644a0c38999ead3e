from argparse import ArgumentParser
from typing import Any

from interpretation.contract.verdicts import verdict
from interpretation.portal import services
from interpretation.portal.commands import ContractCommand
from interpretation.portal.serializers import CandidateSerializer
from plano.api.faults import describe, fault
from plano.api.size import MAX_DEPTH
from plano.lib.jsonlines import BadLine, TooDeep


class Command(ContractCommand):
    help = 'Por cada línea {"result", "expectedInput"?}, escribe su dictamen.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--runtime", action="store_true", help="aplica también las reglas de ejecución")
        parser.add_argument("--grounding", action="store_true", help="relee cada fragmento citado")

    def answer_line(self, line: bytes, options: dict[str, Any]) -> Any:
        try:
            return super().answer_line(line, options)
        except TooDeep:
            return verdict([fault("", "too_deep", limit=MAX_DEPTH)])

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        if errors := CandidateSerializer.faults(data):
            raise BadLine(describe(errors))
        checks = {"runtime": options["runtime"], "grounding": options["grounding"]}
        try:
            return services.validate(data["result"], data.get("expectedInput"), self.lexicon, **checks)
        except services.NotSetUp as refusal:
            raise BadLine(str(refusal)) from refusal
