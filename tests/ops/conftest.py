import shutil
from io import BytesIO

import pytest
from PIL import Image

from tests import servers
from tests.chromium import unavailable
from tests.installation import LEADS, SUBMISSION, Installation, Visitor


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path / "data") as new:
        yield new


@pytest.fixture
def postgres():
    if not servers.postgres_programs():
        unavailable("PostgreSQL's server is not installed")
    with servers.postgres() as url:
        yield url


@pytest.fixture
def s3():
    if not shutil.which("weed"):
        unavailable("SeaweedFS's `weed` is not on PATH, so storage on S3 cannot be tested")
    with servers.s3() as settings:
        yield settings


def submit_with_photo(port):
    """The new lead's token."""
    visitor, photo = Visitor(port), BytesIO()
    Image.new("RGB", (64, 48), "teal").save(photo, "JPEG")
    token = visitor.post_json(LEADS, SUBMISSION).json["token"]
    assert visitor.upload(f"/api/v1/leads/{token}/photos/", "fotos", [photo.getvalue()]).status == 201
    return token
