"""A recipe's step in words."""

from plano.budget.money import figure
from plano.budget.prices import PriceBook, Recipe, Step, Work
from plano.budget.vocabulary import Calidad, Cuando, TipoReforma


def target_of(step: Step, book: PriceBook) -> Recipe | Work:
    return book.recipes[step.recipe] if step.recipe else book.works[step.work, Calidad.MEDIA]


def step_terms(step: Step) -> str:
    """In words, how much of a step is taken, where and when."""
    rooms = ", ".join(tipo.label for tipo in TipoReforma if tipo in step.rooms)
    terms = (
        step.medida.label + ("" if step.factor == 1 else f" × {figure(step.factor)}"),
        rooms and f"solo en {rooms}",
        step.when is not Cuando.SIEMPRE and step.when.label,
        step.main and "principal",
        step.shared and "para toda la obra",
    )
    return "; ".join(term for term in terms if term).capitalize()
