from functools import cached_property

from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.store import current_lexicon
from plano.lib.jsonlines import JsonLinesCommand


class ContractCommand(JsonLinesCommand):
    @cached_property
    def lexicon(self) -> Lexicon:
        """One for the whole run, so that all its lines have the same `lexiconVersion`."""
        return current_lexicon(Domain.INMUEBLE)
