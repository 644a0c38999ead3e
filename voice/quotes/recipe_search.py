"""Pure: the firm's recipes that answer to a few typed words, by their labels and by what customers call them."""

from interpretation.lexicon.entries import Lexicon
from interpretation.text.phrases import phrase_key
from plano.budget.prices import PriceBook, Recipe
from voice.preferences.materials import stems

MAX_QUERY = 100
SMALL_WORDS = frozenset({"de", "del", "el", "la", "los", "las", "un", "una", "en", "por", "con", "y"})


def _phrases(lexicon: Lexicon) -> dict[str, list[tuple[str, ...]]]:
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for entry in lexicon.entries:
        if entry.kind == "elemento":
            phrases.setdefault(entry.value, []).append(tuple(phrase_key(entry.phrase)))
    return phrases


def find_recipes(query: str, lexicon: Lexicon, book: PriceBook) -> list[Recipe]:
    """The best first. A word may be half typed, and one that names nothing ("poner") does not count."""
    typed = stems(word for word in phrase_key(query[:MAX_QUERY]) if word not in SMALL_WORDS)
    phrases, ranked = lexicon.derive(_phrases), []
    for recipe in (recipe for recipe in book.recipes.values() if recipe.active):
        names = [tuple(phrase_key(recipe.label)), *phrases.get(recipe.key, ())]
        ranks = (
            (-sum(any(word.startswith(stem) for word in name) for stem in typed), len(name), at > 0)
            for at, name in enumerate(names)
        )
        ranked.append((min(ranks), recipe))
    ranked.sort(key=lambda each: (each[0], each[1].label))
    return [recipe for rank, recipe in ranked if rank[0] and rank[0] == ranked[0][0][0]]
