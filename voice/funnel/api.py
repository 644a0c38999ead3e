"""The funnel over REST, for a firm's own site. Docstrings here are the API's descriptions, hence in Spanish."""

import re
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from plano.api.serializers import ErrorsSerializer
from plano.api.views import ApiView
from plano.budget import limits
from plano.budget.provinces import PROVINCES
from plano.budget.vocabulary import Calidad, Extension, TipoReforma, Urgencia
from plano.catalog.book import common_trades
from plano.web.links import public_url
from voice.funnel.instant_range import instant_range
from voice.funnel.serializers import FirmSerializer, LeadSerializer, SubmissionSerializer
from voice.leads.access import customers_lead, public_firm
from voice.leads.consent import consent_wordings, privacy_notice
from voice.leads.intake import MAX_PHOTOS, KeyReused, add_photos, clean_photos, submit_lead
from voice.leads.models import Lead

TAGS = ["Solicitudes"]
KEY_HEADER, KEY_PATTERN = "Idempotency-Key", r"^[!-~]{16,100}$"
NOT_FOUND = {404: OpenApiResponse(ErrorsSerializer, "No existe.")}
REFUSALS = NOT_FOUND | {
    400: OpenApiResponse(ErrorsSerializer, "Algún campo no es válido; `path` lo nombra."),
    413: OpenApiResponse(ErrorsSerializer, "El cuerpo es demasiado grande."),
    415: OpenApiResponse(ErrorsSerializer, "El tipo de contenido no se admite."),
}
EXAMPLE = {
    "nombre": "Cliente de ejemplo",
    "telefono": "600 00 00 00",
    "tipoReforma": "cocina",
    "m2Suelo": 12,
    "tasteText": "Estilo nórdico, con isla y encimera de mármol.",
    "consentimientos": {"presupuesto": True},
}
PARTIAL_EXAMPLE = EXAMPLE | {
    "tipoReforma": "integral",
    "m2Suelo": 90,
    "extension": "parcial",
    "trabajos": ["pintar"],
    "tasteText": "Y poner 4 enchufes en el salón.",
}
LIMITS = {"tasteText": limits.MAX_TEXT, "estancias": limits.MAX_ROOMS, "trabajos": limits.MAX_JOBS, "fotos": MAX_PHOTOS}
FILES = {"type": "array", "items": {"type": "string", "format": "binary"}, "minItems": 1, "maxItems": MAX_PHOTOS}


class KeyConflict(APIException):
    status_code, default_code = 409, "key_reused"
    default_detail = f"Esa {KEY_HEADER} ya se usó con otros datos."


def lead_body(lead: Lead) -> dict[str, Any]:
    bounds = instant_range(lead)
    return {
        "token": lead.token,
        "url": public_url("funnel:thanks", lead.token),
        "estado": "recibida" if lead.status in (Lead.Status.NEW, Lead.Status.LOST) else "presupuestada",
        "nombre": lead.name,
        "respuestas": replace(lead.raw, llamada=None).to_wire(),
        "fotos": lead.photos.count(),
        "rango": bounds and {"min": bounds[0], "max": bounds[1]},
    }


class FirmView(ApiView):
    @extend_schema(operation_id="getFirm", tags=TAGS, responses={200: FirmSerializer, **NOT_FOUND})
    def get(self, request: Request, slug: str) -> Response:
        """El aviso de privacidad, los consentimientos, las opciones y los límites del formulario."""
        choices = {"tipoReforma": TipoReforma, "extension": Extension, "calidad": Calidad, "urgencia": Urgencia}
        with public_firm(slug) as firm:
            return Response(
                {
                    "nombre": firm.name,
                    "avisoPrivacidad": privacy_notice(firm),
                    "consentimientos": consent_wordings(firm),
                    "opciones": {name: dict(enum.choices()) for name, enum in choices.items()}
                    | {"provincia": PROVINCES, "trabajos": common_trades(firm)},
                    "limites": LIMITS,
                }
            )


class LeadsView(ApiView):
    @extend_schema(
        operation_id="submitLead",
        tags=TAGS,
        parameters=[
            OpenApiParameter(
                KEY_HEADER,
                location="header",
                pattern=KEY_PATTERN,
                description="Un valor aleatorio tuyo, como un UUID. Repetir el envío con él no crea otra solicitud.",
            )
        ],
        request=SubmissionSerializer,
        examples=[
            OpenApiExample("Una cocina", EXAMPLE, request_only=True),
            OpenApiExample("Solo algunos trabajos", PARTIAL_EXAMPLE, request_only=True),
        ],
        responses={
            201: OpenApiResponse(LeadSerializer, "Guardada."),
            200: OpenApiResponse(LeadSerializer, "Ya estaba guardada con esa clave."),
            409: OpenApiResponse(ErrorsSerializer, KeyConflict.default_detail),
            **REFUSALS,
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """Guarda una solicitud y prepara su presupuesto para que la empresa lo revise."""
        key = request.headers.get(KEY_HEADER)
        if key is not None and not re.fullmatch(KEY_PATTERN, key):
            raise ValidationError({KEY_HEADER: "Debe ser aleatoria, de 16 a 100 caracteres ASCII."}, "invalid")
        with public_firm(slug) as firm:
            try:
                lead, created = submit_lead(firm, SubmissionSerializer.submission(request.data), key or "")
            except KeyReused:
                raise KeyConflict from None
            return Response(lead_body(lead), status=201 if created else 200)


class LeadView(ApiView):
    @extend_schema(operation_id="getLead", tags=TAGS, responses={200: LeadSerializer, **NOT_FOUND})
    def get(self, request: Request, token: str) -> Response:
        """Una solicitud, por su token."""
        with customers_lead(token) as lead:
            return Response(lead_body(lead), headers={"Cache-Control": "no-store"})


class PhotosView(ApiView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="addPhotos",
        tags=TAGS,
        request={"multipart/form-data": {"type": "object", "properties": {"fotos": FILES}, "required": ["fotos"]}},
        responses={
            201: LeadSerializer,
            503: OpenApiResponse(
                ErrorsSerializer, "No se han podido guardar. La solicitud sigue ahí: repite más tarde."
            ),
            **REFUSALS,
        },
    )
    def post(self, request: Request, token: str) -> Response:
        """Añade fotos JPG, PNG, WebP o HEIC. Se guardan sin su ubicación, y solo las ve la empresa."""
        with customers_lead(token) as lead:
            if not (uploads := request.FILES.getlist("fotos")):
                raise ValidationError({"fotos": "Falta este campo."}, "required")
            try:
                add_photos(lead, clean_photos(uploads))
            except DjangoValidationError as error:
                raise ValidationError({"fotos": error.messages}, error.code) from error
            return Response(lead_body(lead), status=201)
