"""Uploaded pictures are decoded and written anew, so that nothing but their pixels is kept."""

import fcntl
import math
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO

import pi_heif
from django.conf import settings
from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

pi_heif.register_heif_opener()

MAX_BYTES = 25 * 1024 * 1024
MAX_PIXELS = 55_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF")


def clean_image(upload: IO[bytes], *, longest_side: int, format: str = "JPEG") -> bytes:
    """Upright, no larger than needed, and with no EXIF or GPS data."""
    name = getattr(upload, "name", "")
    if upload.seek(0, 2) > MAX_BYTES:
        raise ValidationError(f"«{name}» pasa de {MAX_BYTES // 2**20} MB.", code="too_large")
    upload.seek(0)
    try:
        with Image.open(upload, formats=FORMATS) as image:
            whole = image.width * image.height
            # A plain JPEG decodes at a fraction of its size; anything else must fit in memory whole.
            scale = min(longest_side / max(image.size), 1)
            image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
            if (whole if image.info.get("progressive") else image.width * image.height) > MAX_PIXELS:
                raise Image.DecompressionBombError
            with _turn_to_decode():
                image.thumbnail((longest_side, longest_side))
                return _rewritten(ImageOps.exif_transpose(image).convert("RGBA"), format)
    except Image.DecompressionBombError as error:
        raise ValidationError(f"«{name}» tiene demasiados píxeles: redúcela.", code="too_large") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise ValidationError(f"«{name}» no es una imagen JPG, PNG, WebP o HEIC.", code="invalid") from error


@contextmanager
def _turn_to_decode() -> Iterator[None]:
    """One picture at a time among all threads and processes, since the largest takes a quarter of a gigabyte."""
    with (settings.DATA_DIR / "images.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _rewritten(upright: Image.Image, format: str) -> bytes:
    pixels = Image.new("RGB", upright.size, "white")
    pixels.paste(upright, mask=upright)
    output = BytesIO()
    pixels.save(output, format, quality=82)
    return output.getvalue()
