from typing import Any

from interpretation.portal import services
from plano.api.refusals import Refusal
from plano.lib.jsonlines import BadLine, JsonLinesCommand


class Command(JsonLinesCommand):
    help = 'Por cada línea con un input del contrato, o con {"input", "intent"}, escribe su InterpretationResult.'

    def answer(self, data: Any, options: dict[str, Any]) -> Any:
        try:
            if isinstance(data, dict) and data.keys() == {"input", "intent"}:
                return services.interpret(data["input"], intent=data["intent"])
            return services.interpret(data)
        except Refusal as refusal:
            raise BadLine(str(refusal)) from refusal
