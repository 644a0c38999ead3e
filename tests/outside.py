"""Other people's test files, which live beside the checkout and never in it."""

from pathlib import Path

import pytest

OUTSIDE = Path(__file__).parents[2] / "shared" / "outside"

needs_outside = pytest.mark.skipif(not OUTSIDE.is_dir(), reason="../shared/outside is not beside this checkout")
