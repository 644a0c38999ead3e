"""Runs the configured interpreter over a corpus of references."""

from collections import Counter
from collections.abc import Iterable

from django.conf import settings

from interpretation.lexicon.entries import Lexicon
from interpretation.portal import guard
from interpretation.portal.references import reference_of
from interpretation.portal.scoring import Outcome, Scores, outcome_of_result
from plano.api.json_values import Json
from plano.api.refusals import BadInput
from plano.lib.jsonlines import BadLine, parse_line


def evaluate(lines: Iterable[bytes], lexicon: Lexicon, *, served: bool = False) -> Json:
    """Scores the configured interpreter on reference lines. With `served`, ours stands in for its refused results."""
    scores, refused = Scores(), Counter[str]()
    misses: list[Json] = []
    errors: list[Json] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            reference = reference_of(parse_line(line))
        except (BadLine, BadInput) as error:
            errors.append({"line": number, "error": str(error)})
            continue
        tried = guard.attempt(settings.PLANO_INTERPRETER, reference.input, lexicon)
        refused.update([tried.fault] if tried.fault else [])
        result = guard.attempt(guard.OURS, reference.input, lexicon).result if served and tried.fault else tried.result
        if miss := scores.add(reference.outcome, outcome_of_result(result) if result else Outcome()):
            why = {"refused": tried.fault} if tried.fault else {}
            misses.append({"line": number, "text": reference.input["text"], **miss, **why})
    report = {"interpreter": settings.PLANO_INTERPRETER, **scores.report()}
    return report | {"refused": dict(refused), "misses": misses, "errors": errors}
