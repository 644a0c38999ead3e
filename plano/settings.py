"""Every setting that an operator may change comes from the environment; docs/operations.md lists them."""

import os
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from plano.lib.stored_secrets import stored_secret
from plano.ops.throttling.rates import DEFAULT_RATES, parse_rate

django_stubs_ext.monkeypatch()
env = environ.Env()
# The reader's matrices are small: shared between threads on a busy machine, their products take ten times as long.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The installation

DATA_DIR = Path(env.str("PLANO_DATA_DIR", "~/.local/share/plano")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
DEBUG = env.bool("DEBUG", False)

PLANO_URL = env.str("PLANO_URL", "http://127.0.0.1:8000").rstrip("/")
_address = urlsplit(PLANO_URL)
if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
    raise ImproperlyConfigured("PLANO_URL debe ser una dirección sin ruta, como https://plano.example.com.")
ALLOWED_HOSTS = [_address.hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_address.scheme}://{_address.netloc}"]

if _address.scheme == "https":
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^salud/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains and preloading bind a whole domain, which is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Plano speaks no TLS itself, so an https address means that a proxy stands in front.
PLANO_PROXIES = env.int("PLANO_PROXIES", 1 if _address.scheme == "https" else 0)
_private = ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1", "fc00::/7"]
PLANO_PROXY_NETWORKS = [ip_network(each.strip()) for each in env.list("PLANO_PROXY_NETWORKS", default=_private)]
THROTTLE_RATES = {
    name: parse_rate(env.str(f"PLANO_LIMIT_{name.upper()}", default)) for name, default in DEFAULT_RATES.items()
}

# The product

PLANO_EXTRACTOR = env.str("PLANO_EXTRACTOR", "voice.preferences.extractor.DeterministicExtractor")
PLANO_INTERPRETER = env.str("PLANO_INTERPRETER", "interpretation.realestate.interpreter.DeterministicInterpreter")
PLANO_INTERPRETER_TIMEOUT = env.float("PLANO_INTERPRETER_TIMEOUT", 5.0)
if not 0 < PLANO_INTERPRETER_TIMEOUT <= 600:
    raise ImproperlyConfigured("PLANO_INTERPRETER_TIMEOUT son segundos: más de 0, y como mucho 600.")
PLANO_SPEECH_MODEL = env.str("PLANO_SPEECH_MODEL", "openai/whisper-small")
RETELL_API_KEY = env.str("RETELL_API_KEY", "")

# Data

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "plano.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["ENGINE"] = "plano.ops.queued_sqlite"
    # Writers queue for the lock instead of failing midway, and what was acknowledged survives a power cut.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        # Long enough to wait out the import of the largest price list.
        "timeout": 90,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;",
    }
    SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret(DATA_DIR / "secret_key")
elif not (SECRET_KEY := env.str("SECRET_KEY", "")):
    # A key generated on each machine would sign people out at random.
    raise ImproperlyConfigured(
        "Con PostgreSQL hace falta SECRET_KEY, la misma en todos los procesos. "
        "Genera una con: python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
    )
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Nothing serves this folder: each file goes out through a view that checks who asks.
MEDIA_ROOT = DATA_DIR / "media"
FILE_UPLOAD_PERMISSIONS = 0o600
if _bucket := env.str("S3_BUCKET", ""):
    _s3 = {
        "bucket_name": _bucket,
        "endpoint_url": env.str("S3_ENDPOINT_URL", "") or None,
        "region_name": env.str("S3_REGION", "") or None,
        "file_overwrite": False,
    }
    STORAGES = {
        "default": {"BACKEND": "plano.lib.bucket.Bucket", "OPTIONS": _s3},
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
# Larger uploads wait on disk, so that many at once do not add up in memory.
FILE_UPLOAD_MAX_MEMORY_SIZE = 2**20
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "plano.lib.files.NamelessUploadHandler",
]

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
PLANO_JOB_LEASE = env.float("PLANO_JOB_LEASE", 60)

# What a package needs from those above it. Only this file and the root URLs may name them.

# The client's pages need a PDF, and its layout lives with the panel's other documents.
PLANO_PDF_WRITER = "panel.documents.pdf.write_pdf"
PLANO_INSTALLER = "panel.installation.set_up"
# The rate that a POST counts against, by URL name. Every other request falls under "public".
THROTTLED_POSTS = {
    "panel:login": "sign_in",
    "admin:login": "sign_in",
    "team:reset": "password_reset",
    "team:invite": "mail",
    "sending:mail": "mail",
    "sending:receipt": "mail",
    "sending:resend": "mail",
    "funnel:form": "leads",
    "funnel:api-leads": "leads",
    "call:api-dictation": "dictation",
    "call:api-audio": "speech",
}
# The health check must answer with the database down, Retell calls for every firm, and consent can always be withdrawn.
UNTHROTTLED_URLS = {"health", "call:retell", "call:api-withdrawal"}
# In these namespaces a request with a real API key spends that key's allowance. Each has its test of a key.
KEYED_NAMESPACES = {"portal": "interpretation.portal.keys.is_active"}

# Mail

EMAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
globals().update(env.email_url("EMAIL_URL") if EMAIL_ENABLED else env.email_url_config("dummymail://"))
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"plano@{_address.hostname}")

# Django

INSTALLED_APPS = [
    "panel",
    "panel.team",
    "panel.privacy",
    "voice.changes",
    "voice.offers",
    "voice.funnel",
    "voice.call",
    "voice.leads",
    "voice.quotes",
    "interpretation.portal",
    "interpretation.lexicon",
    "plano.catalog",
    "plano.firms",
    "plano.ops",
    "plano.web",
    "plano",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "plano.ops.queue_app.QueueConfig",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "plano.web.request_size.RequestSize",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "plano.ops.throttling.middleware.Throttle",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "plano.web.signed_out.redirects_for_scripts",
    "plano.web.once.ActsOnce",
    "plano.ops.outages.Outages",
    "plano.firms.scoping.unscoped_admin",
]

ROOT_URLCONF = "plano.urls"
WSGI_APPLICATION = "plano.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "plano.web.forms.Renderer"

LANGUAGE_CODE = "es"
LOCALE_PATHS = [Path(__file__).with_name("locale")]
TIME_ZONE = env.str("TIME_ZONE", "Europe/Madrid")

# Served straight from the installed packages, so there is no collectstatic step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
# For a PDF or JSON, which cannot name an icon, a browser asks for /favicon.ico.
WHITENOISE_ROOT = Path(__file__).with_name("site_root")

AUTHENTICATION_BACKENDS = ["panel.team.backends.EmailBackend"]
LOGIN_URL = "panel:login"
LOGIN_REDIRECT_URL = "panel:leads"
LOGOUT_REDIRECT_URL = "panel:login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"()": "plano.ops.logs.DiscreetFormatter", "fmt": "%(asctime)s %(levelname)s %(name)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": []},
        "gunicorn.error": {"handlers": [], "level": "WARNING", "propagate": True},
        "gunicorn.access": {"handlers": [], "level": "WARNING", "propagate": False},
    },
}

# REST

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Plano",
    "DESCRIPTION": "Solicitudes de reforma e interpretación de búsquedas de inmuebles.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # The stock hook names enums after their field, and many fields here share a name.
    "POSTPROCESSING_HOOKS": ["plano.ops.throttling.openapi.add_refusal"],
    "SWAGGER_UI_DIST": "SIDECAR",
}
