"""The Spanish forms of simplemma, folded and shelved. That takes seconds, so the user's cache keeps the result."""

import hashlib
import os
import tempfile
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from itertools import accumulate, islice
from pathlib import Path
from typing import IO
from zlib import crc32

from platformdirs import user_cache_path

SHELVES = 2**16
_INFINITIVES = ("ar", "er", "ir", "ír")
_PARTICIPLES = ("ado", "ada", "ados", "adas", "ido", "ida", "idos", "idas")


class WordList:
    """A file of shelves, after a table of where each begins. It is read a shelf at a time, and takes no memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._starts = file, array("I")
        self._starts.frombytes(os.pread(file.fileno(), (SHELVES + 1) * self._starts.itemsize, 0))
        if len(self._starts) <= SHELVES or self._starts[-1] != os.fstat(file.fileno()).st_size:
            raise ValueError("The word list is cut short.")

    def shelf(self, word: str) -> str:
        """The dozen forms among which this word would be, each between spaces. A conjugated one ends in "!"."""
        number = _shelf_of(word)
        start = self._starts[number]
        return os.pread(self._file.fileno(), self._starts[number + 1] - start, start).decode()


@cache
def word_list() -> WordList:
    """Where the cache cannot be written, each process builds its own."""
    digest = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]
    path = user_cache_path("plano") / f"words-{version('simplemma')}-{digest}"
    with suppress(OSError, ValueError):
        return WordList(path.open("rb"))
    content, partial = _shelved(_forms()), path.with_name(f"{path.name}.{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        return WordList(partial.replace(path).open("rb"))
    own = tempfile.TemporaryFile()  # noqa: SIM115  # It lasts as long as the process.
    own.write(content)
    own.flush()
    return WordList(own)


def _shelf_of(word: str) -> int:
    return crc32(word.encode("ascii", "replace")) % SHELVES


def _shelved(forms: Iterable[str]) -> bytes:
    shelves = [" "] * SHELVES
    for form in forms:
        shelves[_shelf_of(form.removesuffix("!"))] += f"{form} "
    starts = array("I")
    starts.extend(accumulate(map(len, shelves), initial=(SHELVES + 1) * starts.itemsize))
    return starts.tobytes() + "".join(shelves).encode()


def _forms() -> Iterator[str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory  # Only a build needs it.

    lemmas = dict(DefaultDictionaryFactory().get_dictionary("es").items())
    nominal = {lemma for lemma in lemmas.values() if not lemma.endswith(_INFINITIVES)}
    lines = (f"{form}!" if _is_conjugated(form, lemmas, nominal) else form for form in lemmas)
    while batch := "\n".join(islice(lines, 20_000)):
        yield from unicodedata.normalize("NFD", batch).encode("ascii", "ignore").decode().lower().split("\n")


def _is_conjugated(form: str, lemmas: dict[str, str], nominal: set[str]) -> bool:
    lemma = lemmas[form]
    if lemma in nominal or form.endswith(_PARTICIPLES) or form == lemma + "es":
        return False
    # No verb form ends in "-os", save in "-mos": a word with such a plural is a noun or an adjective.
    singular = form.removesuffix("s")
    plural = singular[:-1] + "os"
    declines = singular[-1:] in ("a", "o") and plural in lemmas and not plural.endswith("mos")
    return not (declines or singular in nominal or form.endswith("ciones"))
