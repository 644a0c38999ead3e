"""Whisper on a window cut to the answer. Stock Whisper pads every clip to 30 s, and spends most of its time there."""

import json
from collections.abc import Iterator
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, get_suppressed_tokens
from faster_whisper.vad import VadOptions, get_speech_timestamps
from tokenizers import Tokenizer as Vocabulary

from voice.call.speech.audio import RATE, decode

SHORTEST_WINDOW = 5 * RATE
FULL_WINDOW = 30 * RATE
TRAILING_SILENCE = 2 * RATE
"""The silence after an answer. With less, Whisper misses the answer's end and starts again."""
LONGEST_SPEECH = FULL_WINDOW - TRAILING_SILENCE
HOTWORD_TOKENS = 160
TOKENS_PER_SECOND = 10
"""Above anyone's pace, so that only a decoder going round in circles reaches it."""
REPETITIVE = 2.4

_VOICE = VadOptions(min_silence_duration_ms=500, speech_pad_ms=250, max_speech_duration_s=LONGEST_SPEECH / RATE)


class Recogniser:
    def __init__(self, model: Path, threads: int = 1) -> None:
        self._whisper = ctranslate2.models.Whisper(str(model), compute_type="int8", intra_threads=threads)
        self._mel = FeatureExtractor(json.loads((model / "preprocessor_config.json").read_bytes())["feature_size"])
        vocabulary = Vocabulary.from_file(str(model / "tokenizer.json"))
        self._tokenizer = Tokenizer(vocabulary, multilingual=True, task="transcribe", language="es")
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])

    def transcribe(self, recording: bytes, hotwords: str = "") -> str:
        """Voice detection comes first: given noise, Whisper writes words that nobody said."""
        return " ".join(self._read(speech, hotwords) for speech in _stretches_of_speech(decode(recording))).strip()

    def _read(self, speech: np.ndarray, hotwords: str) -> str:
        """A decoder that loses its way gets twice the window, and at last the whole of it with no hints."""
        short = max(SHORTEST_WINDOW, len(speech) + TRAILING_SILENCE)
        for hints, window in ((hotwords, short), (hotwords, min(2 * short, FULL_WINDOW)), ("", FULL_WINDOW)):
            if (text := self._decode(speech, hints, window)) is not None:
                return text
        return ""

    def _decode(self, speech: np.ndarray, hotwords: str, window: int) -> str | None:
        """The transcript of that speech, or None if the decoder lost its way."""
        tokenizer = self._tokenizer
        features = self._mel(np.pad(speech, (0, window - len(speech))))[:, : window // self._mel.hop_length]
        hints = [tokenizer.sot_prev, *tokenizer.encode(f" {hotwords}")[:HOTWORD_TOKENS]] if hotwords else []
        prompt = [*hints, *tokenizer.sot_sequence, tokenizer.no_timestamps]
        room = 8 + TOKENS_PER_SECOND * len(speech) // RATE
        (result,) = self._whisper.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features[None], np.float32)),
            [prompt],
            beam_size=1,
            max_length=min(448, max(2 * room, len(prompt) + room)),
            suppress_tokens=self._suppressed,
        )
        tokens = result.sequences_ids[0]
        text = tokenizer.decode(tokens).strip()
        return None if len(tokens) >= room or get_compression_ratio(text) > REPETITIVE else text


def _stretches_of_speech(samples: np.ndarray) -> Iterator[np.ndarray]:
    """The speech without its long pauses, parted at one of them wherever it would outgrow a window."""
    stretch = samples[:0]
    for span in get_speech_timestamps(samples, _VOICE):
        phrase = samples[span["start"] : span["end"]][:LONGEST_SPEECH]
        if len(stretch) + len(phrase) > LONGEST_SPEECH:
            yield stretch
            stretch = samples[:0]
        stretch = np.concatenate([stretch, phrase])
    if len(stretch):
        yield stretch
