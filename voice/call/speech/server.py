"""The speech process: one model behind a Unix socket, for every web worker."""

import json
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer

from voice.call.speech.wire import MAX_AUDIO_BYTES, SpeechError, SpeechFault

PLACES = 3
"""Each recording here holds a web thread, so one more is refused at once and the panel keeps the other threads."""
DICTATION_PLACES = 1
"""Anyone may dictate on a public form; that must not shut out a customer in mid-call."""

Transcribe = Callable[[bytes, str], str]


class SpeechServer(ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, address: Path, transcribe: Transcribe) -> None:
        self._transcribe = transcribe
        self._places = threading.Semaphore(PLACES)
        self._dictation_places = threading.Semaphore(DICTATION_PLACES)
        address.unlink(missing_ok=True)
        super().__init__(str(address), _Request)

    def answer(self, recording: bytes, hotwords: str, dictation: bool) -> str:
        with ExitStack() as held:
            for places in [self._dictation_places, self._places] if dictation else [self._places]:
                if not places.acquire(blocking=False):
                    raise SpeechError(SpeechFault.BUSY)
                held.callback(places.release)
            return self._transcribe(recording, hotwords)


class _Request(StreamRequestHandler):
    server: SpeechServer
    timeout = 10

    def handle(self) -> None:
        header = self.rfile.readline()
        if not header:  # A worker that only asked whether anyone listens.
            return
        try:
            reply = {"text": self.server.answer(self.rfile.read(MAX_AUDIO_BYTES), **json.loads(header))}
        except SpeechError as error:
            reply = {"refusal": error.refusal}
        with suppress(BrokenPipeError):
            self.wfile.write(json.dumps(reply).encode() + b"\n")
