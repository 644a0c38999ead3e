from django.urls import get_resolver

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.store import current_lexicon
from interpretation.portal.models import ApiKey
from interpretation.realestate.interpreter import DeterministicInterpreter
from interpretation.renovation import read_brief
from plano.budget.vocabulary import TipoReforma


def warm_up() -> None:
    """Does now what the first request would wait for: imports every view, indexes the lexicons."""
    get_resolver().reverse("health")
    read_brief("encimera de mármol", TipoReforma.COCINA, current_lexicon(Domain.REFORMA))
    # An installation that serves no portal is spared the memory of that reader's indexes.
    if ApiKey.objects.filter(revoked_at=None).exists():
        search = {"text": "departamento en renta", "locale": "es-MX", "context": {"surface": "wall"}}
        DeterministicInterpreter().interpret(search, current_lexicon(Domain.INMUEBLE))
