"""The real model, in its own process. All the speech here is synthetic."""

import io

import pytest

from interpretation.text.folding import fold
from tests.call.caller import Caller
from tests.call.conftest import speech_command
from tests.call.spoken import ANSWERS, clip

pytestmark = pytest.mark.usefixtures("real_speech")
RATE = 16_000
LONGEST = max(ANSWERS["tasteText"], key=len)


@pytest.fixture
def caller(lead):
    caller = Caller(lead)
    caller.call()
    return caller


def recording(samples, container="wav"):
    from tests.call.spoken.containers import encode

    return encode(samples, container)


def samples_of(text):
    from faster_whisper import decode_audio

    return decode_audio(io.BytesIO(clip(text)))


def noise(seconds, level):
    import numpy as np

    return np.random.default_rng(7).normal(0, level, seconds * RATE)


def test_webm_mp4_and_wav_are_heard_alike(caller):
    files = [recording(samples_of("Sí, acepto."), container) for container in ("webm", "mp4", "wav")]
    heard = [caller.speak(file).json()["texto"] for file in files]
    assert [fold(text).replace(",", "").rstrip(".") for text in heard] == ["si acepto"] * 3
    assert caller.call(heard[0])["transcripcion"][1]["texto"] == heard[0]


def test_audio_with_no_speech_in_it_is_not_heard_and_the_call_goes_on(caller):
    unreadable = [b"", b"no es audio", clip("Sí, acepto.")[:60], bytes(range(256)) * 40]
    wordless = [recording(noise(2, 0)), recording(noise(3, 0.2)), recording(noise(2, 0))[:44]]
    for file in unreadable + wordless:
        heard = caller.speak(file).json()
        assert (heard["texto"], heard["aviso"][:13]) == ("", "No te he oído")
    state = caller.call("")
    assert (state["estado"], state["dice"][:13], state["transcripcion"]) == ("active", "No te he oído", [])


def test_a_small_file_that_plays_past_the_limit_is_refused(caller):
    refused = caller.speak(recording(noise(61, 0), "webm"))
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (413, "audio_demasiado_largo")


def test_dictation_longer_than_one_window_loses_nothing(caller):
    import numpy as np

    texts = [LONGEST, "Me gustaría un suelo porcelánico y una vinoteca.", LONGEST]
    samples = np.concatenate([part for text in texts for part in (samples_of(text), np.zeros(RATE))])
    assert len(samples) > 30 * RATE
    response = caller.client.post("/api/v1/firms/prueba/dictation/", recording(samples), content_type="audio/wav")
    heard = fold(response.json()["texto"])
    assert (heard.count("puerta corredera"), heard.count("porcelanico"), heard.count("vinoteca")) == (2, 1, 1)


def test_a_second_speech_process_does_not_load_a_second_model():
    assert "Ya hay un proceso de voz" in speech_command().communicate(timeout=120)[0]
