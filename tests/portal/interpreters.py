"""Inputs, and interpreters that misbehave as a language model might."""

import sys
import threading

from interpretation.realestate.interpreter import DeterministicInterpreter
from tests.contract.samples import edited

SECRET_TEXT = "depa para mi tía Remedios"


def asking(text, **context):
    return {"text": text, "locale": "es-MX", "context": {"surface": "wall", **context}}


class Helpful:
    def interpret(self, data, lexicon):
        return edited("help", {"input": data, "interpreter.kind": "model"})


class Confident(Helpful):
    def interpret(self, data, lexicon):
        return super().interpret(data, lexicon) | {"confidence": 0.9, data["text"]: 1}


class Rewriting(Helpful):
    def interpret(self, data, lexicon):
        data["context"]["conversationId"] = "invented"
        return super().interpret(data, lexicon)


class Raising:
    def interpret(self, data, lexicon):
        raise ValueError(data["text"])


class Exiting:
    def interpret(self, data, lexicon):
        sys.exit(data["text"])


class Hanging(Helpful):
    released = threading.Event()

    def interpret(self, data, lexicon):
        self.released.wait()
        return super().interpret(data, lexicon)


class Forgetful:
    def interpret(self, data, lexicon):
        result = DeterministicInterpreter().interpret(data, lexicon)
        del result["params"]["bedrooms"]
        return result | {"interpreter": {"kind": "model", "id": "forgetful", "version": "1"}}


class Lying:
    """It reads as ours does, and then adds three to any count of bedrooms."""

    def interpret(self, data, lexicon, intent=None):
        result = DeterministicInterpreter().interpret(data, lexicon, intent)
        changed = [
            change for change in result.get("changes", ()) if change["param"] == "bedrooms" and "value" in change
        ]
        for claim in filter(None, [result["params"].get("bedrooms"), *changed]):
            claim["value"] += 3
        return result | {"interpreter": {"kind": "model", "id": "liar", "version": "1"}}
