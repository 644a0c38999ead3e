"""What passes between a web worker and the speech process: a line of JSON and the audio in, a line of JSON out."""

from enum import StrEnum

MAX_AUDIO_SECONDS = 60
MAX_AUDIO_BYTES = 2 * 2**20


class SpeechFault(StrEnum):
    UNREADABLE = "audio_ilegible"
    TOO_LONG = "audio_demasiado_largo"
    BUSY = "voz_ocupada"
    UNAVAILABLE = "voz_no_disponible"


MESSAGES = {
    SpeechFault.UNREADABLE: "No te he oído: el audio llega vacío o dañado, o no es webm, mp4 ni wav.",
    SpeechFault.TOO_LONG: f"El audio pasa del límite de {MAX_AUDIO_SECONDS} segundos y {MAX_AUDIO_BYTES // 2**20} MB.",
    SpeechFault.BUSY: "Ahora mismo no puedo escucharte. Repítelo en un momento, o escríbelo.",
    SpeechFault.UNAVAILABLE: "La voz no está disponible ahora. Puedes seguir por escrito.",
}


class SpeechError(Exception):
    def __init__(self, refusal: SpeechFault) -> None:
        super().__init__(MESSAGES[refusal])
        self.refusal = refusal
