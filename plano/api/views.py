"""The base of every REST view: JSON both ways, and one shape for every error."""

import json
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from rest_framework import exceptions, parsers, renderers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from plano.api import openapi  # noqa: F401
from plano.api.faults import Fault, fault
from plano.api.refusals import BadInput, BodyTooDeep, Refusal
from plano.api.size import MAX_DEPTH
from plano.api.strict import flatten


class BodyParser(parsers.JSONParser):
    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            return json.load(stream)
        except RecursionError:
            raise BodyTooDeep([fault("", "too_deep", limit=MAX_DEPTH)]) from None
        except ValueError as error:
            raise BadInput([fault("", "invalid_json", cause=error)]) from None


class AsciiRenderer(renderers.JSONRenderer):
    # A text cut in the middle of an emoji must come back as it came, and UTF-8 cannot carry that half.
    ensure_ascii = True


class AlwaysJson(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


class ApiView(APIView):
    """Open to anyone, unless a subclass names its authentication."""

    authentication_classes: list[Any] = []
    permission_classes = []
    parser_classes: list[Any] = [BodyParser]
    renderer_classes = [AsciiRenderer]
    content_negotiation_class = AlwaysJson

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal):
            return _refused(exc.errors, exc.status)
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
