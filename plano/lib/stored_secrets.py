import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def stored_secret(path: Path, size: int = 48) -> str:
    """The secret kept at `path`, generated on first use and readable by its owner alone."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(size))
            draft.flush()
            # Linking is atomic and never replaces, so processes that start together agree on one.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
