"""What an entry may say: the kinds and values that exist, and what counts as a phrase."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from django.core.exceptions import ValidationError
from django.utils.text import Truncator, capfirst, slugify
from django_scopes import scopes_disabled

from interpretation.lexicon.entries import IGNORE, Domain, Entry
from interpretation.lexicon.starter import Kind, kinds
from interpretation.text.folding import fold
from interpretation.text.tokens import MARK, tokenize
from plano.budget.vocabulary import Calidad, Urgencia
from plano.catalog.models import Recipe
from plano.firms.models import Firm

MAX_PHRASE = 120
MAX_VALUE = 200
ELEMENT = "elemento"
"""The kind whose values are the keys of recipes."""

_LABELS = {
    "calidad": dict(Calidad.choices()),
    "urgencia": dict(Urgencia.choices()),
    "estructural": {
        "tabique": "Tirar un tabique",
        "mover_humedo": "Mover la cocina o el baño",
        "muro_carga": "Abrir un muro de carga",
    },
}
_PATTERN_SIGNS = re.compile(r"[*|\\^\[\]{}]|\(\?|\w\?\w")


class Meanings:
    """All that the entries of one firm, or the shared ones, can mean."""

    def __init__(self, domain: Domain, firm: Firm | None = None, in_use: Iterable[Entry] = ()) -> None:
        """`in_use` makes known the values that earlier entries brought with them."""
        self.domain, self.firm, self._in_use = domain, firm, in_use
        self.kinds = {name: kind for name, kind in kinds(domain).items() if not (firm and kind.grammar)}

    @cached_property
    def names(self) -> dict[str, dict[str, str]]:
        """Each kind's values, with their names for people."""
        names = {
            name: {value: _name(self.domain, kind, value) for value in kind.phrases}
            for name, kind in kinds(self.domain).items()
        }
        if self.firm and ELEMENT in names:
            with scopes_disabled():
                names[ELEMENT].update(Recipe.objects.filter(firm=self.firm).values_list("key", "label"))
        open_kinds = set(filter(self.takes_new_values, self.kinds))
        for entry in self._in_use:
            if entry.kind in open_kinds and entry.value not in names[entry.kind]:
                names[entry.kind][entry.value] = _spelled_out(entry.value)
        return names

    def title(self, kind: str) -> str:
        known = kinds(self.domain).get(kind)
        return known.title if known else kind

    def name(self, kind: str, value: str) -> str:
        return self.names.get(kind, {}).get(value) or _spelled_out(value)

    def takes_new_values(self, kind: str) -> bool:
        """A new element is born as a recipe, with its price, and never here."""
        return self.kinds[kind].open and kind != ELEMENT

    def entry(self, kind: str, value: str, phrase: str) -> Entry:
        """A checked entry from what a person typed: kind and value by key or by name, in any letter case."""
        kind = self._typed_kinds.get(fold(kind), kind)
        if kind in self.kinds and value not in self.names[kind]:
            new = slugify(value).replace("-", "_") if self.takes_new_values(kind) else value
            value = self._typed_values.get((kind, fold(value)), new)
        entry = Entry(kind, value, tidy(phrase))
        self.check(entry)
        return entry

    def check(self, entry: Entry) -> None:
        if entry.kind not in self.kinds:
            raise ValidationError(
                f"El tipo {_quoted(entry.kind)} no existe. Usa uno de estos: {', '.join(self.kinds)}."
            )
        if not entry.value:
            raise ValidationError("Falta el significado.")
        if len(entry.value) > MAX_VALUE:
            raise ValidationError(f"El significado pasa de {MAX_VALUE} caracteres.")
        if entry.value not in self.names[entry.kind] and not self.takes_new_values(entry.kind):
            raise ValidationError(f"El significado {_quoted(entry.value)} no existe en «{self.title(entry.kind)}».")
        # What ships is trusted: a few of the grammar's phrases are bare signs.
        if entry.phrase not in self.kinds[entry.kind].phrases.get(entry.value, ()):
            check_phrase(entry.phrase)

    @cached_property
    def _typed_kinds(self) -> dict[str, str]:
        return {fold(kind.title): name for name, kind in self.kinds.items()} | {name: name for name in self.kinds}

    @cached_property
    def _typed_values(self) -> dict[tuple[str, str], str]:
        rows = [(kind, value, name) for kind, names in self.names.items() for value, name in names.items()]
        by_name = {(kind, fold(name)): value for kind, value, name in rows}
        return by_name | {(kind, fold(value)): value for kind, value, _ in rows}


def is_grammar(domain: Domain, entry: Entry) -> bool:
    kind = kinds(domain).get(entry.kind)
    return kind is not None and kind.grammar


def _name(domain: Domain, kind: Kind, value: str) -> str:
    """A firm knows a value by its first phrase. For the grammar and the contract, that phrase is only an example."""
    example = next(iter(kind.phrases[value]), value)
    if kind.name == IGNORE:
        return "No significa nada"
    if kind.grammar or domain is Domain.INMUEBLE:
        return f"{value} ({example}…)"
    return _LABELS.get(kind.name, {}).get(value) or capfirst(example) or value


def _spelled_out(value: str) -> str:
    return value.replace("_", " ").capitalize()


def _quoted(typed: str) -> str:
    return f"«{Truncator(typed).chars(60)}»"


def tidy(phrase: str) -> str:
    return unicodedata.normalize("NFC", " ".join(phrase.split()))


def check_phrase(phrase: str) -> None:
    if not phrase:
        raise ValidationError("Falta la frase.")
    if len(phrase) > MAX_PHRASE:
        raise ValidationError(f"La frase {_quoted(phrase)} pasa de {MAX_PHRASE} caracteres.")
    if _PATTERN_SIGNS.search(phrase):
        raise ValidationError(f"{_quoted(phrase)} lleva comodines. Escribe cada frase entera, tal como se dice.")
    if not phrase.isprintable() or all(token.kind == MARK for token in tokenize(phrase)):
        raise ValidationError(f"{_quoted(phrase)} no es una frase: escríbela con palabras.")
