"""A firm's item whose name holds no known material ("Suelo de corcho") is asked for by that name."""

from dataclasses import replace
from functools import lru_cache

from interpretation.lexicon.entries import Lexicon
from interpretation.text.clauses import negated, split_clauses
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.tokens import tokenize
from plano.budget.prices import CatalogItem, PriceBook
from plano.budget.vocabulary import TipoReforma
from voice.preferences.materials import NAME_WORDS, Materials, materials_of
from voice.preferences.reading import read_wishes
from voice.preferences.wishes import Wish, Wishes


@lru_cache(maxsize=32)
def _names(materials: Materials) -> PhraseIndex[CatalogItem] | None:
    named = [
        ([w for w in phrase_key(item.nombre) if w not in NAME_WORDS["links"]], item) for item in materials.unnamed()
    ]
    # One word is too little to tell an item from a passing mention.
    phrases = [(" ".join(words), item) for words, item in named if len(words) > 1]
    return PhraseIndex(phrases) if phrases else None


def read_with_catalog(text: str, tipo: TipoReforma, lexicon: Lexicon, book: PriceBook) -> Wishes:
    """The reader's wishes, with such items among the materials, each under its code."""
    wishes, names = read_wishes(text, tipo, lexicon), _names(materials_of(lexicon, book))
    if names is None:
        return wishes
    tokens = [token for token in tokenize(text) if token.text not in NAME_WORDS["links"]]
    words = [token.text for token in tokens]
    denied = {
        at
        for clause in split_clauses(words, NAME_WORDS["turns"])
        for at in negated(words, clause, NAME_WORDS["negators"])
    }
    found = [
        Wish(
            match.meanings[0].codigo,
            TextSource.cite(text, tokens[match.first].start, tokens[match.stop - 1].end, "catalogo.nombre"),
            surface=match.meanings[0].categoria,
        )
        for match in names.find(words)
        if match.first not in denied
    ]

    def apart(source: TextSource) -> bool:
        return all(source.end <= wish.source.start or wish.source.end <= source.start for wish in found)

    materials = (*(wish for wish in wishes.materials if apart(wish.source)), *found)
    return replace(
        wishes,
        materials=tuple(sorted(materials, key=lambda wish: wish.source.start)),
        unpriced=tuple(filter(apart, wishes.unpriced)),
    )
