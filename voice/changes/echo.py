"""What a client is told of their own request. The firm reads it against the quote, which holds more than was sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from voice.changes.trials import ProposedStep, Trials
from voice.offers.models import SentVersion
from voice.preferences.changes import EXTENSION
from voice.quotes.recalculation import LINES

_FROM_VOCABULARY = frozenset({EXTENSION, "calidadGlobal", "urgencia"})
"""Changes whose wording names nothing of the firm's."""


@dataclass(frozen=True)
class Echo:
    understood: Sequence[str] = ()
    left: Sequence[str] = ()
    """The client's words that a person will have to read."""


def echo_of(text: str, version: SentVersion) -> Echo:
    """Only their own words and the version's. Once the quote has moved on, even what is understood could tell on it."""
    quote = version.lead.quote
    if quote.revision != version.revision:
        return Echo()
    proposal, sent = Trials(quote).propose(text), version.offer.budget.partidas
    keys, labels = {line.key for line in sent}, {line.label for line in sent}
    understood, left = [], list(proposal.not_understood)
    for step in proposal.steps:
        change = step.changes[0]
        if change.param == LINES and change.value not in keys:
            left += filter(None, [step.source])
        elif words := _shown(step, labels):
            understood.append(words)
    # In the order of the text, so that a line which was withheld reads like any words that were not understood.
    return Echo(list(dict.fromkeys(understood)), [each.matched for each in sorted(left, key=lambda each: each.start)])


def _shown(step: ProposedStep, sent_labels: set[str]) -> str:
    subject = step.label.partition(": ")[2]
    if step.changes[0].param in _FROM_VOCABULARY or (subject and any(each.startswith(subject) for each in sent_labels)):
        return step.label
    return f"«{step.source.matched}»" if step.source else ""
