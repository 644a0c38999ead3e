import pytest


@pytest.fixture
def smtp(settings, mailoutbox):
    """An installation that sends mail. Gives the outbox."""
    settings.EMAIL_ENABLED = True
    return mailoutbox


@pytest.fixture
def stored_pdfs(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: list(tmp_path.glob("offers/*"))
