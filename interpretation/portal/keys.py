"""Issuing, checking and revoking API keys."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.utils import timezone

from interpretation.portal.models import ApiKey


def issue(key: ApiKey) -> str:
    """Saves a new key and returns its secret, which cannot be recovered later."""
    secret = f"plano_{secrets.token_hex(24)}"
    key.prefix, key.digest = secret[:12], _digest(secret)
    key.save()
    return secret


def is_active(secret: str) -> bool:
    return ApiKey.objects.filter(digest=_digest(secret), revoked_at=None).exists()


def revoke(keys: QuerySet[ApiKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())


def _digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
