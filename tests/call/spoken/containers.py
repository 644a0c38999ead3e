import io

import av
import numpy as np

CODECS = {"webm": "libopus", "mp4": "aac", "wav": "pcm_s16le"}


def encode(samples, container, rate=16_000):
    """Mono float samples as the file that a browser would send."""
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(CODECS[container], rate=rate, layout="mono")
        stream.bit_rate = 16_000 if container == "webm" else 48_000
        frame = av.AudioFrame.from_ndarray(np.asarray(samples, np.float32)[None], format="flt", layout="mono")
        frame.sample_rate = rate
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
