from django.urls import get_resolver

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.store import current_lexicon
from interpretation.realestate.interpreter import DeterministicInterpreter
from interpretation.renovation import read_brief
from interpretation.text.dictionary import is_listed
from plano.budget.vocabulary import TipoReforma


def warm_up() -> None:
    """Does now what the first request would wait for: imports every view, loads the word list, indexes the lexicons."""
    get_resolver().reverse("health")
    is_listed("cocina")
    # Each text has a misspelt word, since the speller builds its index on meeting one.
    read_brief("encimera de marmoll", TipoReforma.COCINA, current_lexicon(Domain.REFORMA))
    search = {"text": "departamemto en renta", "locale": "es-MX", "context": {"surface": "wall"}}
    DeterministicInterpreter().interpret(search, current_lexicon(Domain.INMUEBLE))
