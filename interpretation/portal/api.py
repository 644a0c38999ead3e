"""The REST endpoints. Docstrings here are the API's descriptions, hence in Spanish."""

from typing import cast

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from interpretation.contract.catalogs import INTENT_IDS
from interpretation.contract.input_serializers import InterpretationInputSerializer
from interpretation.contract.result_serializers import InterpretationResultSerializer
from interpretation.contract.verdicts import verdict
from interpretation.lexicon.entries import Lexicon
from interpretation.portal import services
from interpretation.portal.authentication import KeyAuthentication
from interpretation.portal.keys import Admission
from interpretation.portal.serializers import (
    ResolvedCriteriaSerializer,
    ResolveRequestSerializer,
    ValidateRequestSerializer,
    VerdictSerializer,
)
from plano.api.refusals import BadInput, BodyTooDeep
from plano.api.schema import json_schema
from plano.api.serializers import ErrorsSerializer
from plano.api.size import size_faults
from plano.api.views import ApiView
from plano.web.request_size import MAX_BODY_MB

TAGS = ["Interpretación"]
REFUSALS = {
    400: OpenApiResponse(ErrorsSerializer, "El cuerpo no es JSON, o no tiene la forma pedida."),
    401: OpenApiResponse(ErrorsSerializer, "Falta la clave, no existe o está revocada."),
    411: OpenApiResponse(ErrorsSerializer, "El cuerpo llega por trozos, sin Content-Length."),
    413: OpenApiResponse(ErrorsSerializer, f"El cuerpo pasa de {MAX_BODY_MB} MB."),
    415: OpenApiResponse(ErrorsSerializer, "El cuerpo no es application/json."),
}
NOT_SET_UP = {503: OpenApiResponse(ErrorsSerializer, "El vocabulario de inmuebles está vacío.")}
SEARCH = {"text": "depa en renta en la Narvarte, 2 recs, máx 18 mil", "locale": "es-MX", "context": {"surface": "wall"}}


class PortalView(ApiView):
    authentication_classes = [KeyAuthentication]

    @property
    def lexicon(self) -> Lexicon:
        return cast(Admission, self.request.auth).lexicon


class InterpretView(PortalView):
    @extend_schema(
        operation_id="interpret",
        summary="Interpretar un texto",
        tags=TAGS,
        request=InterpretationInputSerializer,
        parameters=[
            OpenApiParameter("intent", enum=INTENT_IDS, description="La que eligió la persona tras ambiguous_intent.")
        ],
        examples=[OpenApiExample("Una búsqueda", SEARCH, request_only=True)],
        responses={
            200: OpenApiResponse(InterpretationResultSerializer, "Un resultado que ya pasó el validador de ejecución."),
            **REFUSALS,
            502: OpenApiResponse(ErrorsSerializer, "Ni el intérprete determinista dio un resultado válido."),
            **NOT_SET_UP,
        },
    )
    def post(self, request: Request) -> Response:
        """Propone una intención y sus parámetros, cada uno con su evidencia. No ejecuta nada ni guarda el texto."""
        return Response(services.interpret(request.data, self.lexicon, intent=request.query_params.get("intent")))


class ValidateView(PortalView):
    @extend_schema(
        operation_id="validate",
        summary="Validar el resultado de cualquier intérprete",
        tags=TAGS,
        request=ValidateRequestSerializer,
        responses={
            200: OpenApiResponse(VerdictSerializer, "El dictamen, sea válido el resultado o no."),
            **REFUSALS,
            **NOT_SET_UP,
        },
    )
    def post(self, request: Request) -> Response:
        """Comprueba la forma, la evidencia y la coherencia de un resultado, y enumera todos sus fallos."""
        try:
            asked = ValidateRequestSerializer.parse(request.data)
        except BodyTooDeep as refusal:
            return Response(verdict(refusal.errors))
        options = {"runtime": asked["runtime"], "grounding": asked["grounding"]}
        return Response(services.validate(asked["result"], asked["expectedInput"], self.lexicon, **options))


class ResolveView(PortalView):
    @extend_schema(
        operation_id="resolve",
        summary="Resolver un refinamiento",
        tags=TAGS,
        request=ResolveRequestSerializer,
        responses={
            200: OpenApiResponse(ResolvedCriteriaSerializer, "Los criterios que quedan activos."),
            **REFUSALS,
            422: OpenApiResponse(ErrorsSerializer, "El resultado es incoherente, o no es un refinamiento reconocido."),
        },
    )
    def post(self, request: Request) -> Response:
        """Aplica los cambios de un discover.refine a los criterios de su búsqueda activa."""
        if errors := size_faults(request.data):
            raise BadInput(errors)
        return Response({"criteria": services.resolve(ResolveRequestSerializer.parse(request.data)["result"])})


class ResultSchemaView(ApiView):
    @extend_schema(operation_id="resultSchema", summary="El JSON Schema", tags=TAGS, responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """La forma de un InterpretationResult, para generar tipos o guiar a un modelo. No necesita clave."""
        return Response(json_schema(InterpretationResultSerializer()))
