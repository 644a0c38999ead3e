"""Uploaded pictures are decoded and written anew, so that nothing but their pixels is kept."""

from io import BytesIO
from typing import IO

import pi_heif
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
            # A JPEG decodes at a fraction of its size; the other formats must fit in memory whole.
            image.draft(None, (longest_side, longest_side))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise ValidationError(f"«{name}» tiene demasiados píxeles: redúcela.", code="too_large") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise ValidationError(f"«{name}» no es una imagen JPG, PNG, WebP o HEIC.", code="invalid") from error
    pixels = Image.new("RGB", upright.size, "white")
    pixels.paste(upright, mask=upright)
    output = BytesIO()
    pixels.save(output, format, quality=82)
    return output.getvalue()
