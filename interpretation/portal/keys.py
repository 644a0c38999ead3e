"""Issuing, checking and revoking API keys."""

import hashlib
import secrets
from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from interpretation.lexicon import store
from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.models import Revision
from interpretation.portal.models import ApiKey

# Every API request runs this, and the ORM would take longer to write it than the interpreter takes to read a text.
_ADMIT = (
    f"SELECT (SELECT CAST(token AS text) FROM {Revision._meta.db_table}"
    f" WHERE domain = '{Domain.INMUEBLE.value}' AND firm_id IS NULL)"
    f" FROM {ApiKey._meta.db_table} WHERE digest = %s AND revoked_at IS NULL"
)


def issue(key: ApiKey) -> str:
    """Saves a new key and returns its secret, which cannot be recovered later."""
    secret = f"plano_{secrets.token_hex(24)}"
    key.prefix, key.digest = secret[:12], _digest(secret)
    key.save()
    return secret


@dataclass(frozen=True, slots=True)
class Admission:
    """An active key. The query that checks it also tells whether the lexicon was edited."""

    lexicon: Lexicon


def admit(secret: str) -> Admission | None:
    tokens = connection.texts(_ADMIT, _digest(secret))  # type: ignore[attr-defined]  # Plano's backends add it.
    return Admission(store.shared_lexicon(Domain.INMUEBLE, tokens[0])) if tokens else None


def is_active(secret: str) -> bool:
    return admit(secret) is not None


def revoke(keys: QuerySet[ApiKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())


def _digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
