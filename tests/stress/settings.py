from plano.settings import *  # noqa: F403
from plano.settings import UNTHROTTLED_URLS

ROOT_URLCONF = "tests.stress.urls"
# The bare view pays for no key and no throttle.
UNTHROTTLED_URLS = {*UNTHROTTLED_URLS, "bare"}
