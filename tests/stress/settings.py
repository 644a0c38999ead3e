from plano.settings import *  # noqa: F403
from plano.settings import UNLIMITED_URLS

ROOT_URLCONF = "tests.stress.urls"
# The bare view pays for no key and no limit.
UNLIMITED_URLS = {*UNLIMITED_URLS, "bare"}
