from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest

# The admin lets accounts share an address, and each one tried costs a password hash.
MAX_NAMESAKES = 3


def users_called(name: str) -> QuerySet[User]:
    return User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name))


class EmailBackend(ModelBackend):
    """Signs in by email or by user name, in any letter case."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        if not username:
            return None
        names = users_called(username).order_by("pk").values_list("username", flat=True)[:MAX_NAMESAKES]
        # An unknown name is tried too, so that it takes as long as a known one.
        for name in names or [username]:
            if user := super().authenticate(request, name, password):
                return user
        return None
