"""Retell's report of a finished call. It is off until RETELL_API_KEY is set."""

import hmac
import json
import re
import time
from datetime import UTC, datetime

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_scopes import scope
from rest_framework import serializers

from plano.budget.wire import Json
from voice.call.retell.payloads import LEAD_SALT
from voice.call.services import import_call, stop_calling
from voice.leads.models import Lead
from voice.script.transcript import Turn

TOLERANCE_MS = 5 * 60 * 1000
LAST_MILLISECOND = 10**13
ENDINGS = ("call_ended", "call_analyzed")
_SIGNATURE = re.compile(r"v=([0-9]{1,16}),d=([0-9a-f]{64})")


class _Utterance(serializers.Serializer):
    role = serializers.CharField()
    content = serializers.CharField(allow_blank=True)


class _EndedCall(serializers.Serializer):
    """Open, unlike our own shapes: Retell adds fields as it pleases."""

    call_id = serializers.CharField(max_length=100)
    metadata = serializers.DictField(default=None, allow_null=True)
    start_timestamp = serializers.IntegerField(default=None, allow_null=True, min_value=0, max_value=LAST_MILLISECOND)
    disconnection_reason = serializers.CharField(default=None, allow_null=True)
    transcript_object = _Utterance(many=True, default=None, allow_null=True)


def is_signed(body: bytes, signature: str, key: str) -> bool:
    found = _SIGNATURE.fullmatch(signature)
    if not found or abs(time.time() * 1000 - int(found[1])) > TOLERANCE_MS:
        return False
    return hmac.compare_digest(hmac.new(key.encode(), body + found[1].encode(), "sha256").hexdigest(), found[2])


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    if not settings.RETELL_API_KEY:
        raise Http404
    if not is_signed(request.body, request.headers.get("X-Retell-Signature", ""), settings.RETELL_API_KEY):
        return JsonResponse({"error": "La firma no es válida o ha caducado."}, status=401)
    try:
        event = json.loads(request.body)
    except (ValueError, RecursionError):
        return JsonResponse({"error": "El cuerpo no es JSON."}, status=400)
    if isinstance(event, dict) and event.get("event") in ENDINGS:
        call = _EndedCall(data=event.get("call"))
        if not call.is_valid():
            return JsonResponse({"error": call.errors}, status=400)
        _take(call.validated_data)
    # Also for a call that is none of ours: any other status has Retell send it again.
    return HttpResponse(status=204)


def _take(call: Json) -> None:
    speakers: Json = {"agent": "agente", "user": "cliente"}
    said = [line for line in call["transcript_object"] or () if line["role"] in speakers and line["content"]]
    lead = _lead_named((call["metadata"] or {}).get("lead"))
    if not lead or call["disconnection_reason"] in ("voicemail_reached", "ivr_reached"):
        return
    turns = [Turn(speakers[line["role"]], line["content"]) for line in said]
    started = datetime.fromtimestamp(call["start_timestamp"] / 1000, UTC) if call["start_timestamp"] else timezone.now()
    with scope(firm=lead.firm):
        if turns:
            import_call(lead, call["call_id"], turns, started, finished=call["disconnection_reason"] == "agent_hangup")
        if call["disconnection_reason"] == "user_requested_dnc":
            stop_calling(lead, "", started)


def _lead_named(reference: object) -> Lead | None:
    try:
        pk = Signer(salt=LEAD_SALT).unsign(str(reference))
    except BadSignature:
        return None
    return Lead._base_manager.select_related("firm").filter(pk=pk).first()
