"""What people read for a limit's `obra`."""

from plano.budget.vocabulary import ObraEstructural, Trabajo
from voice.preferences.supplies import FIXTURES, supply_of
from voice.preferences.wishes import NOTHING_ELSE, UNPRICED, WHOLE

_NAMES = {
    **dict(Trabajo.choices()),
    **dict(ObraEstructural.choices()),
    **{fixture: fixture.capitalize() for fixture in FIXTURES},
    "plato_ducha": "Plato de ducha",
    WHOLE: "La estancia entera",
    NOTHING_ELSE: "Nada en las demás estancias",
    UNPRICED: "Lo que queda por valorar",
}


def limit_name(obra: str) -> str | None:
    """None for an element, which has its label in the catalog."""
    supply = supply_of(obra)
    return _NAMES.get(supply.subject if supply else obra)
