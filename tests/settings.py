"""The product's settings, with a throwaway data folder and quick password hashing."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="plano-tests-")
os.environ["PLANO_DATA_DIR"] = _data.name
os.environ.setdefault("SECRET_KEY", "only-for-tests")
# A shell that is set up for a real installation must not lend the tests its bucket, its mail or its address.
for _name in ("S3_BUCKET", "EMAIL_URL", "PLANO_URL", "RETELL_API_KEY"):
    os.environ.pop(_name, None)

from plano.settings import *  # noqa: E402, F403
from plano.settings import DATA_DIR, DATABASES, THROTTLE_RATES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
# The tests of throttling turn on the rates that they need.
THROTTLE_RATES = dict.fromkeys(THROTTLE_RATES)

if DATABASES["default"]["ENGINE"].endswith("sqlite"):
    # A file, so that the live server's threads each get a connection of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
