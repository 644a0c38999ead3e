import pytest

from interpretation.lexicon import store
from interpretation.lexicon.entries import Domain, Lexicon


@pytest.fixture
def release(db, monkeypatch):
    """Installs a release whose starter lexicon is just the given renovation entries."""

    def install(*entries):
        lexicons = {Domain.REFORMA: Lexicon.of(entries), Domain.INMUEBLE: Lexicon.of([])}
        monkeypatch.setattr(store, "starter_lexicon", lexicons.get)
        store.load_starter_entries()

    return install
