"""Decoding a picture within bounded memory, and encoding it again. Use it through `images.clean_image`."""

from io import BytesIO
from typing import IO

import pillow_heif
from PIL import ExifTags, Image, ImageOps

pillow_heif.register_heif_opener()

MAX_PIXELS, MAX_SIDE = 55_000_000, 30_000
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF")
MAX_WEBP_PIXELS = 20_000_000
"""WebP's decoder holds four copies of the picture."""
BAND = 128

TooManyPixels = Image.DecompressionBombError


def decoded(upload: IO[bytes], longest_side: int) -> Image.Image:
    with Image.open(upload, formats=FORMATS) as image:
        whole = image.width * image.height
        # A plain JPEG decodes at a fraction of its size; anything else must fit in memory whole.
        image.draft(None, _fitted(image.size, longest_side))
        most = MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_PIXELS
        held = whole if image.info.get("progressive") else image.width * image.height
        if held > most or max(image.size) > MAX_SIDE:
            raise TooManyPixels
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


def encoded(small: Image.Image, format: str) -> bytes:
    output = BytesIO()
    ImageOps.exif_transpose(small).save(output, format, quality=82)
    return output.getvalue()
