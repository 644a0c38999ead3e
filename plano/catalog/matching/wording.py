"""Pure: a partida's words, reduced to those that tell which work it is."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from plano.catalog.imports.words import fold

_DATA = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
_TOKEN = re.compile(r"\d+(?:[.,x/]\d+)*|[cm]?m[23](?!\d)|[a-z]+|[<>%+]")
_LETTERED = re.compile(r"\b(?:tipo|clase|modelo|serie) ([a-z])\b")
_TIMES = re.compile(r"(?<=\d) ?[x×*] ?(?=\d)")
_ASIDE = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, _DATA['asides']))})")
_PHRASES = {form: word for word, forms in _DATA["same"].items() for form in forms if " " in form}
_PHRASE = re.compile(rf"\b(?:{'|'.join(sorted(_PHRASES, key=len, reverse=True))})\b")
_LABOUR = re.compile(r"(?:colocacion|montaje|instalacion) de\b|.*\b(?:solo )?mano de obra\b(?! incl)")
_SUPPLY = re.compile(r"suministro de\b|.*\bsolo (?:suministro|material)\b")
_IDLE_PHRASE = re.compile(
    r"\bsuministro ?[ye,] ?(?:colocacion|instalacion|montaje)\b|^(?:instalacion|montaje) de\b|\ba base de\b"
)
PREFIX = 5


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:[aeo]s|[aeos])$", "", word) if word.isalpha() else word.replace(",", ".")


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(_stem, words.split()))


_IDLE = frozenset(_DATA["idle"].split()) | {word for word in _stems(_DATA["idle"]) if len(word) > 4}
_SAME = {_stem(form): _stem(word) for word, forms in _DATA["same"].items() for form in forms if " " not in form}
_IMPLIED = {_stem(head): _stems(words) for head, words in _DATA["implied"].items()}
MINOR, BOARDS = _stems(_DATA["minor"]), _stems(_DATA["floors"]["boards"])
ACTIONS = _stems(" ".join(_DATA["actions"]))


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    stem = _stem(word)
    return "" if word in _IDLE or (len(stem) > 4 and stem in _IDLE) else _SAME.get(stem, stem)


def _terms(folded: str) -> tuple[str, ...]:
    text = _PHRASE.sub(lambda match: _PHRASES[match[0]], _TIMES.sub("x", folded))
    # The A of «tipo A» is no preposition.
    text = _LETTERED.sub(r"\1\1tipo", text)
    return tuple(filter(None, map(_term, _TOKEN.findall(text))))


def terms_of(text: str) -> tuple[str, ...]:
    return _terms(fold(text))


class Description(NamedTuple):
    terms: tuple[str, ...]
    """The words in order, up to any aside."""
    aside: tuple[str, ...]
    scope: str
    """«material» or «labour», where the text says that it covers only that."""

    @property
    def head(self) -> str:
        return self.terms[0] if self.terms else ""

    @property
    def action(self) -> str:
        return self.head if self.head in ACTIONS else ""

    @property
    def essence(self) -> str:
        """A key that two descriptions must share to be the same work."""
        unsaid = _IMPLIED.get(self.head, ())
        rest = [term for term in self.terms[1:] if term not in MINOR and term not in unsaid and term != self.head]
        # The order of figures matters, and so does what «sin» comes before.
        ordered = [term for at, term in enumerate(rest) if not term.isalpha() or (at and rest[at - 1] in ("sin", "no"))]
        return " ".join([self.scope, self.head, *sorted(set(rest)), "|", *ordered])

    def is_priced_by(self, price: "Description") -> bool:
        """Whether a price of the same essence fits this line.

        The price may be less particular than the line, but not more, nor cover less.
        """
        unsaid = _IMPLIED.get(self.head, frozenset())
        return set(price.terms) - unsaid <= set(self.terms) and (not price.aside or price.aside == self.aside)


def wording_of(text: str) -> Description:
    folded = fold(text)
    scope = "labour" if _LABOUR.match(folded) else "material" if _SUPPLY.match(folded) else ""
    main, *aside = _ASIDE.split(_IDLE_PHRASE.sub("", folded), maxsplit=1)
    return Description(_terms(main), _terms(aside[0]) if aside else (), scope)
