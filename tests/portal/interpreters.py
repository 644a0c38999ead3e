"""Inputs, and interpreters that misbehave as a language model might."""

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
