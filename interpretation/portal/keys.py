"""Issuing, checking and revoking API keys."""

import hashlib
import secrets
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from interpretation.lexicon import store
from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.portal.models import ApiKey

_ACTIVE = ApiKey.objects.filter(revoked_at=None).order_by().values_list(store.shared_token(Domain.INMUEBLE))


@dataclass(frozen=True)
class Admission:
    """What a request with an active key has learnt from the one query that it makes."""

    lexicon_token: UUID | None

    @property
    def lexicon(self) -> Lexicon:
        return store.shared_lexicon(Domain.INMUEBLE, self.lexicon_token)


def issue(key: ApiKey) -> str:
    """Saves a new key and returns its secret, which cannot be recovered later."""
    secret = f"plano_{secrets.token_hex(24)}"
    key.prefix, key.digest = secret[:12], _digest(secret)
    key.save()
    return secret


def admit(secret: str) -> Admission | None:
    rows = list(_ACTIVE.filter(digest=_digest(secret)))
    return Admission(*rows[0]) if rows else None


def is_active(secret: str) -> bool:
    return admit(secret) is not None


def revoke(keys: QuerySet[ApiKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())


def _digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
