"""Reads units and categories by the vocabulary in words.toml."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))

HEADINGS: dict[str, list[list[str]]] = _WORDS["headings"]
COST_WORDS, SALE_WORDS, FINAL_WORDS = (frozenset(_WORDS[f"{kind}_words"]) for kind in ("cost", "sale", "final"))
_VALUES = {
    field: {spelling: value for value, spellings in values.items() for spelling in spellings}
    for field, values in _WORDS["values"].items()
}
FILLER = re.compile(rf"\b(?:{'|'.join(_WORDS['filler'])}|20\d\d)\b|€")
_LEAD_IN = re.compile(rf"^(?:{'|'.join(_WORDS['inference']['lead_in'])}) ")
_WORD = re.compile(r"[^\W_]+|[%€]")


def fold(text: str) -> str:
    """The text in lower case with no accents. Unlike a search text it keeps signs, since «€/m2» and «%» matter here."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


def words_of(text: str) -> str:
    return " ".join(_WORD.findall(fold(text)))


@lru_cache(maxsize=1024)
def known_value(field: str, text: str) -> str | None:
    """Our value for the way a list spells it: «M2.» and «m²» are the unit m2."""
    return _VALUES[field].get(re.sub(r"[\s.()\[\]]", "", fold(text)))


def unit_of(text: str) -> str:
    """Our name for a unit. One that we do not know (caja, saco) is kept as the firm writes it."""
    return known_value("unidad", text) or text.lower().rstrip(".")


def usual_unit(category: str) -> str:
    rule = _WORDS["inference"]["categories"].get(category)
    return rule["unit"] if rule else "ud"


def plain_category(name: str, unit: str) -> str:
    """The category that a name leaves no doubt about, or nothing."""
    words = _LEAD_IN.sub("", words_of(name)) + " "
    for category, rule in _WORDS["inference"]["categories"].items():
        opens = unit == rule["unit"] and words.startswith(tuple(f"{opening} " for opening in rule["opens"]))
        if opens and set(rule["unless"]).isdisjoint(words.split()):
            return category
    return ""
