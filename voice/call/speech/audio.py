"""A browser's recording as samples. It stays in memory: audio is never written anywhere."""

import io

import av
import numpy as np

from voice.call.speech.wire import MAX_AUDIO_SECONDS, SpeechError, SpeechFault

RATE = 16_000
# FFmpeg also reads playlists, which name other files and addresses to open.
_RECORDINGS_ONLY = {"format_whitelist": "wav,webm,mp4,ogg", "protocol_whitelist": "none"}


def decode(recording: bytes) -> np.ndarray:
    """Stops at the limit, whatever length the file's header claims."""
    resampler = av.AudioResampler(format="flt", layout="mono", rate=RATE)
    pieces, seconds = [], 0.0
    try:
        with av.open(io.BytesIO(recording), "r", options=_RECORDINGS_ONLY, metadata_errors="ignore") as container:
            for frame in container.decode(audio=0):
                seconds += frame.samples / frame.sample_rate
                if seconds > MAX_AUDIO_SECONDS:
                    raise SpeechError(SpeechFault.TOO_LONG)
                pieces += [piece.to_ndarray()[0] for piece in resampler.resample(frame)]
    except (av.FFmpegError, IndexError, ValueError, OSError) as error:
        raise SpeechError(SpeechFault.UNREADABLE) from error
    return np.concatenate(pieces) if pieces else np.zeros(0, np.float32)
