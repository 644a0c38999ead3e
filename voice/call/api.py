"""The call over REST, which its own page uses too. Docstrings here are the API's descriptions, hence in Spanish."""

from typing import Any

from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.store import current_lexicon
from plano.api.serializers import ErrorsSerializer
from plano.api.views import ApiView
from voice.call import hotwords, services
from voice.call.serializers import AnswerSerializer, CallSerializer, HeardSerializer, call_body
from voice.call.speech import client
from voice.call.speech.wire import MAX_AUDIO_BYTES, MESSAGES, SpeechError, SpeechFault
from voice.leads.access import customers_lead, public_firm
from voice.script.noise import without_noise
from voice.script.replies import NOT_HEARD
from voice.script.state import Estado

TAGS = ["Llamada"]
SPEECH_STATUSES = {SpeechFault.TOO_LONG: 413, SpeechFault.BUSY: 429, SpeechFault.UNAVAILABLE: 409}


def _refusal(description: str) -> OpenApiResponse:
    return OpenApiResponse(ErrorsSerializer, description)


CALL = {200: CallSerializer, 404: _refusal("No existe.")}
STEP = CALL | {409: _refusal("La llamada no ha empezado, o no ha llegado a ese turno.")}
AUDIO_TYPES = ("audio/webm", "audio/mp4", "audio/ogg", "audio/wav", "application/octet-stream")
AUDIO = {kind: {"type": "string", "format": "binary"} for kind in AUDIO_TYPES}
HEARD = {
    200: HeardSerializer,
    404: _refusal("No existe."),
    409: _refusal("La voz no está instalada, o no hay una llamada en curso."),
    413: _refusal(MESSAGES[SpeechFault.TOO_LONG]),
    429: _refusal("Hay demasiados audios en cola."),
}


class CallApiView(ApiView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, SpeechError):
            code, status = exc.refusal.value, SPEECH_STATUSES[exc.refusal]
        elif isinstance(exc, services.CallRefused):
            code, status = "llamada_no_disponible", 409
        else:
            return super().handle_exception(exc)
        return Response({"errors": [{"path": "", "code": code, "message": str(exc)}]}, status)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)


class CallView(CallApiView):
    @extend_schema(operation_id="getCall", tags=TAGS, responses=CALL)
    def get(self, request: Request, token: str) -> Response:
        """La última llamada de la solicitud."""
        with customers_lead(token) as lead:
            if not (call := services.latest_call(lead)):
                raise NotFound("La llamada no ha empezado.")
            return Response(call_body(call))

    @extend_schema(
        operation_id="startCall",
        tags=TAGS,
        request=None,
        responses=CALL | {201: CallSerializer, 409: _refusal("La solicitud ya no admite llamadas.")},
    )
    def post(self, request: Request, token: str) -> Response:
        """Empieza una llamada (201), o retoma la que está en curso (200)."""
        with customers_lead(token) as lead:
            call, is_new = services.start_call(lead)
            return Response(call_body(call), 201 if is_new else 200)


class TurnsView(CallApiView):
    @extend_schema(
        operation_id="answerCall",
        tags=TAGS,
        request=AnswerSerializer,
        responses=STEP
        | {
            400: _refusal("Algún campo no es válido; `path` lo nombra."),
            413: _refusal("El cuerpo es demasiado grande."),
            415: _refusal("El cuerpo no es JSON."),
        },
    )
    def post(self, request: Request, token: str) -> Response:
        """Responde a lo que dijo el asistente. Al terminar la llamada se recalcula el presupuesto."""
        with customers_lead(token) as lead:
            answer = AnswerSerializer.parse(request.data)
            return Response(call_body(services.take_turn(lead, answer["turno"], answer["texto"])))


class HangUpView(CallApiView):
    @extend_schema(operation_id="hangUp", tags=TAGS, request=None, responses=STEP)
    def post(self, request: Request, token: str) -> Response:
        """Cuelga. Lo dicho hasta ahora se presupuesta."""
        with customers_lead(token) as lead:
            return Response(call_body(services.end_call(lead)))


class WithdrawalView(CallApiView):
    @extend_schema(operation_id="withdrawConsent", tags=TAGS, request=None, responses=STEP)
    def post(self, request: Request, token: str) -> Response:
        """Retira el consentimiento, también tras colgar, y borra lo que recogieron las llamadas."""
        with customers_lead(token) as lead:
            return Response(call_body(services.withdraw_consent(lead)))


class RecordingParser(BaseParser):
    """The body as it is, since a multipart upload may be spooled to disk. The bytes tell their own format."""

    media_type = "*/*"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        return stream.read(MAX_AUDIO_BYTES + 1)


class RecordingView(CallApiView):
    parser_classes: list[Any] = [RecordingParser]

    def heard(self, expected: str, *, dictation: bool = False) -> Response:
        recording: object = self.request.data
        try:
            text = client.transcribe(recording if isinstance(recording, bytes) else b"", expected, dictation=dictation)
        except SpeechError as error:
            if error.refusal is not SpeechFault.UNREADABLE:
                raise
            return Response({"texto": "", "aviso": str(error)})
        text = without_noise(text)
        return Response({"texto": text, "aviso": None if text else NOT_HEARD})


class AudioView(RecordingView):
    @extend_schema(operation_id="transcribeAnswer", tags=TAGS, request=AUDIO, responses=HEARD)
    def post(self, request: Request, token: str) -> Response:
        """Transcribe una respuesta sin gastar el turno: envía después su `texto`, aunque esté vacío."""
        with customers_lead(token) as lead:
            call = services.latest_call(lead)
            if not call or call.estado != Estado.ACTIVE:
                raise services.CallRefused("No hay ninguna llamada en curso.")
            return self.heard(hotwords.for_turn(call.dialogue, current_lexicon(Domain.REFORMA, lead.firm)))


class DictationView(RecordingView):
    @extend_schema(operation_id="dictate", tags=TAGS, request=AUDIO, responses=HEARD)
    def post(self, request: Request, slug: str) -> Response:
        """Transcribe la descripción de una reforma, con el vocabulario de la empresa."""
        with public_firm(slug) as firm:
            return self.heard(hotwords.for_description(current_lexicon(Domain.REFORMA, firm)), dictation=True)
