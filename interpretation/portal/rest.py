"""What the portal's endpoints share: the key, JSON both ways, and one shape for every error."""

import json
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions, parsers, renderers
from rest_framework.authentication import BaseAuthentication
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from interpretation.contract.faults import Fault, fault
from interpretation.contract.strict import flatten
from interpretation.contract.validation import MAX_DEPTH
from interpretation.portal import keys
from interpretation.portal.services import BadInput, InterpreterFailed, NotSetUp, Refusal, Unresolvable


class TooDeep(BadInput):
    """The body is nested past what the parser can follow."""


STATUSES = {BadInput: 400, TooDeep: 400, Unresolvable: 422, InterpreterFailed: 502, NotSetUp: 503}


class KeyAuthentication(BaseAuthentication):
    """Lets nobody through without a key, so the views need no permission class."""

    def authenticate(self, request: Request) -> tuple[None, keys.Admission]:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Falta la cabecera Authorization: Bearer <clave>.")
        if (admission := keys.admit(secret.strip())) is None:
            raise exceptions.AuthenticationFailed("La clave no existe o está revocada.")
        return None, admission

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "claveDePortal"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Una clave creada en /admin/."}


class BodyParser(parsers.JSONParser):
    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            return json.load(stream)
        except RecursionError:
            raise TooDeep([fault("", "too_deep", limit=MAX_DEPTH)]) from None
        except ValueError as error:
            raise BadInput([fault("", "invalid_json", cause=error)]) from None


class AsciiRenderer(renderers.JSONRenderer):
    # A text cut in the middle of an emoji must come back as it came, and UTF-8 cannot carry that half.
    ensure_ascii = True


class AlwaysJson(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


class PortalView(APIView):
    authentication_classes = [KeyAuthentication]
    permission_classes = []
    parser_classes: list[Any] = [BodyParser]
    renderer_classes = [AsciiRenderer]
    content_negotiation_class = AlwaysJson

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal):
            return _refused(exc.errors, STATUSES[type(exc)])
        if isinstance(exc, RequestDataTooBig):
            return _refused([fault("", "body_too_large", limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE)], 413)
        if isinstance(exc, Http404):
            exc = exceptions.NotFound("No existe.")
        response = super().handle_exception(exc)
        if isinstance(exc, exceptions.APIException):
            response.data = {"errors": list(flatten(exc.detail))}
        return response


def _refused(errors: list[Fault], status: int) -> Response:
    return Response({"errors": errors}, status)
