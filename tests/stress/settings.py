from plano.settings import *  # noqa: F403

ROOT_URLCONF = "tests.stress.urls"
