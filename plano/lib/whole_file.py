"""Writing a file that appears whole or not at all, even if its process is killed."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import copyfileobj
from typing import IO


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file that only its owner can read. It has no name until it is whole, so it goes with a killed process."""
    with ExitStack() as opened:
        folder = os.open(path.parent, os.O_RDONLY)
        opened.callback(os.close, folder)
        nameless = _nameless_in(path.parent)
        draft = opened.enter_context(nameless or tempfile.TemporaryFile(dir=path.parent))  # noqa: SIM115
        yield draft
        if nameless:
            _sync(draft)
            os.link(f"/proc/self/fd/{draft.fileno()}", path.name, dst_dir_fd=folder)
        else:
            _copy(draft, path)
        os.fsync(folder)


def _nameless_in(folder: Path) -> IO[bytes] | None:
    """An open file that can be given a name later, which only Linux's local file systems allow."""
    try:
        return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600), "wb")
    except (OSError, AttributeError):
        return None


def _copy(draft: IO[bytes], path: Path) -> None:
    """Copies the draft into place.

    A kill meanwhile leaves a hidden file, which cannot be taken for the finished one.
    """
    draft.seek(0)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as hidden:
        partial = Path(hidden, "parcial")
        partial.touch(mode=0o600)
        with partial.open("wb") as output:
            copyfileobj(draft, output)
            _sync(output)
        partial.rename(path)


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
