"""The Spanish forms of simplemma, folded and shelved. That takes seconds, so the user's cache keeps the result."""

import hashlib
import json
import os
import unicodedata
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from platformdirs import user_cache_path

SHELF = 5
_INFINITIVES = ("ar", "er", "ir", "ír")
_PARTICIPLES = ("ado", "ada", "ados", "adas", "ido", "ida", "idos", "idas")


@cache
def shelves() -> dict[str, str]:
    """The forms that begin alike, in one string each: a tenth of the memory of a set of 800,000 words.

    A conjugated form ends in "!". Where the cache cannot be written, each process builds its own.
    """
    digest = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
    path = user_cache_path("plano") / f"words-{version('simplemma')}-{digest}.json"
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    built, partial = _built(), path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(json.dumps(built))
        partial.replace(path)
    return built


def _built() -> dict[str, str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory  # Only a build needs it.

    found: dict[str, str] = {}
    lemmas = dict(DefaultDictionaryFactory().get_dictionary("es").items())
    nominal = {lemma for lemma in lemmas.values() if not lemma.endswith(_INFINITIVES)}
    lines = (f"{form}!" if _is_conjugated(form, lemmas, nominal) else form for form in lemmas)
    while batch := "\n".join(islice(lines, 20_000)):
        for line in unicodedata.normalize("NFD", batch).encode("ascii", "ignore").decode().lower().split("\n"):
            start = line.removesuffix("!")[:SHELF]
            found[start] = f"{found.get(start, ' ')}{line} "
    return found


def _is_conjugated(form: str, lemmas: dict[str, str], nominal: set[str]) -> bool:
    lemma = lemmas[form]
    if lemma in nominal or form.endswith(_PARTICIPLES) or form == lemma + "es":
        return False
    # No verb form ends in "-os", save in "-mos": a word with such a plural is a noun or an adjective.
    singular = form.removesuffix("s")
    plural = singular[:-1] + "os"
    declines = singular[-1:] in ("a", "o") and plural in lemmas and not plural.endswith("mos")
    return not (declines or singular in nominal or form.endswith("ciones"))
