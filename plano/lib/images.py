"""Uploaded pictures are decoded and written anew, so that nothing but their pixels is kept."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO

import pillow_heif
from django.conf import settings
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageOps

pillow_heif.register_heif_opener()

MAX_BYTES = 25 * 1024 * 1024
MAX_PIXELS, MAX_SIDE = 55_000_000, 30_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF")
MAX_WEBP_PIXELS = 20_000_000
"""WebP's decoder holds four copies of the picture."""
BAND = 128


def clean_image(upload: IO[bytes], *, longest_side: int, format: str = "JPEG") -> bytes:
    """The picture written anew: upright, no larger than needed, and with no EXIF or GPS data."""
    name = getattr(upload, "name", "")
    if upload.seek(0, 2) > MAX_BYTES:
        raise ValidationError(f"«{name}» pasa de {MAX_BYTES // 2**20} MB.", code="too_large")
    upload.seek(0)
    try:
        with _turn_to_decode():
            return _rewritten(_decoded(upload, longest_side), format)
    except Image.DecompressionBombError as error:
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


def _decoded(upload: IO[bytes], longest_side: int) -> Image.Image:
    with Image.open(upload, formats=FORMATS) as image:
        whole = image.width * image.height
        # A plain JPEG decodes at a fraction of its size; anything else must fit in memory whole.
        image.draft(None, _fitted(image.size, longest_side))
        most = MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_PIXELS
        decoded = whole if image.info.get("progressive") else image.width * image.height
        if decoded > most or max(image.size) > MAX_SIDE:
            raise Image.DecompressionBombError
        return _shrunk(image, longest_side)


def _fitted(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(longest_side / max(size), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _shrunk(image: Image.Image, longest_side: int) -> Image.Image:
    """The picture scaled down onto white, a band of rows at a time: converting it whole would double the memory."""
    width, height = _fitted(image.size, longest_side)
    narrow = Image.new("RGB", (width, image.height), "white")
    for top in range(0, image.height, BAND):
        band = image.crop((0, top, image.width, min(top + BAND, image.height)))
        band = band.convert("RGBA" if image.has_transparency_data else "RGB").resize((width, band.height))
        narrow.paste(band, (0, top), band if band.mode == "RGBA" else None)
    small = narrow.resize((width, height))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return small


def _rewritten(small: Image.Image, format: str) -> bytes:
    output = BytesIO()
    ImageOps.exif_transpose(small).save(output, format, quality=82)
    return output.getvalue()
