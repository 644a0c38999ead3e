import pytest

from tests.privacy.customer import deals_with


@pytest.fixture(autouse=True)
def media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    return settings.MEDIA_ROOT


@pytest.fixture
def customer(firm, panel, vocabulary):
    """Their lead."""
    return deals_with(firm, panel)
