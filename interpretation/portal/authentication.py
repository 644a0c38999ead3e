"""A portal proves who it is with a bearer key."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from interpretation.portal import keys


class KeyAuthentication(BaseAuthentication):
    """Lets nobody through without a key, so the views need no permission class."""

    def authenticate(self, request: Request) -> tuple[None, keys.Admission]:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Falta la cabecera Authorization: Bearer <clave>.")
        if not (admission := keys.admit(secret.strip())):
            raise exceptions.AuthenticationFailed("La clave no existe o está revocada.")
        return None, admission

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "claveDePortal"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Una clave creada en /admin/."}
