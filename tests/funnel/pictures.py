from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image


def located_photo():
    """A JPEG as a phone takes it: on its side, and with its place."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (40.0, 25.0, 0.0)}
    content = BytesIO()
    Image.new("RGB", (60, 40), "tan").save(content, "JPEG", exif=exif)
    return SimpleUploadedFile("cocina.jpg", content.getvalue())
