from typing import Any

from interpretation.portal import services
from interpretation.portal.commands import ContractCommand
from plano.api.refusals import Refusal
from plano.lib.jsonlines import BadLine


class Command(ContractCommand):
    help = 'Por cada línea con un input del contrato, o con {"input", "intent"}, escribe su InterpretationResult.'

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        try:
            if isinstance(data, dict) and data.keys() == {"input", "intent"}:
                return services.interpret(data["input"], self.lexicon, intent=data["intent"])
            return services.interpret(data, self.lexicon)
        except Refusal as refusal:
            raise BadLine(str(refusal)) from refusal
