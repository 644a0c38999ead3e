from plano.settings import *  # noqa: F403
from plano.settings import SHORTCUT_VIEWS

ROOT_URLCONF = "tests.stress.urls"
SHORTCUT_VIEWS = [*SHORTCUT_VIEWS, "barer"]
