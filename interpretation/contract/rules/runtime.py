"""What depends on the moment: the lexicon in force, and what may run for real."""

from collections.abc import Iterator

from interpretation.contract.rules.review import Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault


@rule("interpreter.lexiconVersion")
def lexicon_is_current(review: Review) -> Iterator[Fault]:
    current = review.lexicon_version
    if current is not None and review.result["interpreter"].get("lexiconVersion", current) != current:
        yield breach("interpreter.lexiconVersion", "lexicon_version_mismatch", current=current)


@rule("interpreter.kind")
def interpreter_is_no_reference(review: Review) -> Iterator[Fault]:
    if review.result["interpreter"]["kind"] == "reference":
        yield breach("interpreter.kind", "reference_interpreter")


@rule("proposedAction.type")
def proposal_is_available(review: Review) -> Iterator[Fault]:
    if (action := review.proposed_action) and not action.available:
        yield breach("proposedAction.type", "planned_action")
