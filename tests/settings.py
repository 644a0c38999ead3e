"""The product's settings, with a throwaway data folder and quick password hashing."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="plano-tests-")
os.environ["PLANO_DATA_DIR"] = _data.name

from plano.settings import *  # noqa: E402, F403
from plano.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the live server's threads each get a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
