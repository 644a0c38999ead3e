"""The vocabulary that ships with Plano: `data/<domain>/<kind>.toml`, one file for each kind of entry."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from interpretation.lexicon.alternation import expand
from interpretation.lexicon.entries import Domain, Entry, Lexicon

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    """What the workbench calls it."""
    phrases: Mapping[str, list[str]]
    """The starter phrases of each value."""
    grammar: bool = False
    """Words that shape a sentence rather than name a thing; firms do not teach these."""
    open: bool = False
    """Whether an entry may bring a value of its own."""


@cache
def kinds(domain: Domain) -> Mapping[str, Kind]:
    files = sorted((DATA / domain).glob("*.toml"))
    return {file.stem: _kind_in(file) for file in files}


def _kind_in(file: Path) -> Kind:
    table = tomllib.loads(file.read_text("utf-8"))
    phrases = {
        value: [phrase for template in templates for phrase in expand(template)]
        for value, templates in table.pop("phrases").items()
    }
    return Kind(file.stem, phrases=phrases, **table)


@cache
def starter_lexicon(domain: Domain) -> Lexicon:
    return Lexicon.of(
        Entry(kind.name, value, phrase)
        for kind in kinds(domain).values()
        for value, phrases in kind.phrases.items()
        for phrase in phrases
    )
