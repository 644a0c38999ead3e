"""Uploaded pictures are decoded and written anew, so that nothing but their pixels is kept."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError

MAX_BYTES = 25 * 1024 * 1024


def clean_image(upload: IO[bytes], *, longest_side: int, format: str = "JPEG") -> bytes:
    """The picture written anew: upright, no larger than needed, and with no EXIF or GPS data."""
    # The codecs take 5 MB and load in some 20 ms, so they wait for the first picture.
    from plano.lib.image_decoding import TooManyPixels, decoded, encoded

    name = getattr(upload, "name", "")
    if upload.seek(0, 2) > MAX_BYTES:
        raise ValidationError(f"«{name}» pasa de {MAX_BYTES // 2**20} MB.", code="too_large")
    upload.seek(0)
    try:
        with _turn_to_decode():
            return encoded(decoded(upload, longest_side), format)
    except TooManyPixels as error:
        raise ValidationError(f"«{name}» tiene demasiados píxeles: redúcela.", code="too_large") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise ValidationError(f"«{name}» no es una imagen JPG, PNG, WebP o HEIC.", code="invalid") from error


@contextmanager
def _turn_to_decode() -> Iterator[None]:
    """Lets one picture be decoded at a time among all threads and processes.

    The largest takes 440 MB, and just to open a WebP, 160.
    """
    with (settings.DATA_DIR / "images.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
