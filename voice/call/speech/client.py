"""A web worker's side of the speech process. It loads no model, and works without the `voice` extra."""

import json
import socket
from pathlib import Path

from django.conf import settings
from django.utils.text import slugify

from voice.call.speech.wire import MAX_AUDIO_BYTES, SpeechError, SpeechFault

PATIENCE_SECONDS = 90


def socket_path() -> Path:
    return settings.DATA_DIR / "speech.sock"


def model_folder() -> Path:
    """The setting's own folder if that holds a converted model, else where `speech --install` leaves it."""
    named = Path(settings.PLANO_SPEECH_MODEL).expanduser()
    if (named / "model.bin").is_file():
        return named
    return settings.DATA_DIR / "speech" / slugify(settings.PLANO_SPEECH_MODEL.replace("/", "-"))


def is_listening() -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(str(socket_path()))
        except OSError:
            return False
    return True


def transcribe(recording: bytes, hotwords: str = "", *, dictation: bool = False) -> str:
    """The words in a recording, or "" where nobody speaks."""
    if len(recording) > MAX_AUDIO_BYTES:
        raise SpeechError(SpeechFault.TOO_LONG)
    header = json.dumps({"hotwords": hotwords, "dictation": dictation}).encode()
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE_SECONDS)
            connection.connect(str(socket_path()))
            connection.sendall(header + b"\n" + recording)
            connection.shutdown(socket.SHUT_WR)
            with connection.makefile("rb") as replies:
                reply = json.loads(replies.readline())
    except (OSError, json.JSONDecodeError) as error:
        raise SpeechError(SpeechFault.UNAVAILABLE) from error
    if "refusal" in reply:
        raise SpeechError(SpeechFault(reply["refusal"]))
    return reply["text"]
