"""A recipe's phrases are entries of the firm's lexicon."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.contrib.auth.models import User

from interpretation.lexicon import editing
from interpretation.lexicon.conflicts import conflicts
from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.meanings import ELEMENT, Meanings, check_phrase, tidy
from interpretation.lexicon.models import LexiconEntry, search_key
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.store import current_lexicon
from panel.prices.recipes.nouns import free_nouns
from plano.catalog.models import Recipe
from plano.firms.models import Firm


def _by_recipe(lexicon: Lexicon) -> dict[str, list[str]]:
    phrases = defaultdict(list)
    for entry in lexicon.entries:
        if entry.kind == ELEMENT:
            phrases[entry.value].append(entry.phrase)
    return dict(phrases)


def known_phrases(firm: Firm) -> dict[str, list[str]]:
    """Each recipe's phrases, the firm's own and the shared ones."""
    return current_lexicon(Domain.REFORMA, firm).derive(_by_recipe)


def own_phrases(recipe: Recipe) -> list[str]:
    rows = Shelf(Domain.REFORMA, recipe.firm).rows(LexiconEntry).filter(kind=ELEMENT, value=recipe.key)
    return list(rows.values_list("phrase", flat=True))


def typed_phrases(text: str, stored: Collection[str]) -> list[str]:
    """The phrases typed, one a line or between commas. A stored phrase that has a comma in it stays whole."""
    lines = map(tidy, text.splitlines())
    phrases = [tidy(phrase) for line in lines for phrase in ([line] if line in stored else line.split(","))]
    for phrase in filter(None, phrases):
        check_phrase(phrase)
    return list(dict.fromkeys(filter(None, phrases)))


def save_phrases(recipe: Recipe, phrases: Collection[str], user: User | None) -> None:
    if edit := _edit(recipe, phrases):
        editing.save(Shelf(Domain.REFORMA, recipe.firm), user, edit)


def _edit(recipe: Recipe, phrases: Collection[str]) -> editing.Edit:
    """The lexicon edit that gives a recipe exactly these phrases, and the bare nouns of the new ones."""

    def entries(phrases: Iterable[str]) -> tuple[Entry, ...]:
        return tuple(Entry(ELEMENT, recipe.key, phrase) for phrase in phrases)

    stored = own_phrases(recipe)
    new = [phrase for phrase in phrases if phrase not in stored]
    nouns = free_nouns(new, recipe.key, current_lexicon(Domain.REFORMA, recipe.firm))
    typed = set(map(search_key, phrases))
    return editing.Edit(
        added=entries([*new, *(noun for noun in nouns if search_key(noun) not in typed)]),
        removed=entries(phrase for phrase in stored if phrase not in phrases),
    )


def clashes(recipe: Recipe, phrases: Collection[str]) -> list[str]:
    """A warning for each new phrase that has another meaning."""
    if not (edit := _edit(recipe, phrases)):
        return []
    meanings, warnings = Meanings(Domain.REFORMA, recipe.firm), {}
    for clash in conflicts(Shelf(Domain.REFORMA, recipe.firm), edit):
        if clash.other.kind in meanings.kinds:
            phrase, other = clash.entry.phrase, meanings.name(clash.other.kind, clash.other.value)
            warnings[phrase] = (
                f"«{phrase}» significa ahora «{other}»; para tu empresa pasaría a ser este trabajo."
                if clash.replaces
                else f"«{phrase}» también significa «{other}» en tu vocabulario, y podría leerse así."
            )
    return list(warnings.values())
