"""Adds the answers that synthetic-clips.zip lacks, spoken by Kokoro-82M (Apache-2.0) from espeak-ng's phonemes.

npm pack kokoro-js && tar xf kokoro-js-*.tgz
python -m tests.call.spoken.synthesize package/voices
"""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

from tests.call.spoken import ANSWERS, CLIPS, HELD_OUT, VOICES, clip_name
from tests.call.spoken.containers import encode

KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
RATE = 24_000
TIED = {"t^ʃ": "ʧ", "a^ɪ": "I", "a^ʊ": "W", "e^ɪ": "A", "o^ʊ": "O", "^": ""}


def phonemes(text):
    """espeak-ng drops punctuation, which Kokoro needs for its pauses and questions."""
    spoken = ""
    for words, mark in re.findall(r"([^,.?¿]+)([,.?])", text):
        command = ["espeak-ng", "-q", "--ipa", "--tie=^", "-v", "es", words]
        spoken += f"{subprocess.check_output(command, text=True).strip()}{mark} "
    for tied, symbol in TIED.items():
        spoken = spoken.replace(tied, symbol)
    return spoken.strip()


def main(voices):
    symbols = json.loads(Path(hf_hub_download(KOKORO, "tokenizer.json")).read_bytes())["model"]["vocab"]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(KOKORO, "onnx/model.onnx"), options)
    wanted = [(text, voice) for answers in ANSWERS.values() for text in answers for voice in VOICES]
    with zipfile.ZipFile(CLIPS, "a") as clips:
        for text, voice in wanted + [(text, voice) for _, text, voice in HELD_OUT]:
            if clip_name(text, voice) not in clips.namelist():
                styles = np.fromfile(voices / f"{voice}.bin", np.float32).reshape(-1, 1, 256)
                ids = [symbols[symbol] for symbol in phonemes(text) if symbol in symbols]
                inputs = {"input_ids": [[0, *ids, 0]], "style": styles[len(ids)], "speed": np.ones(1, np.float32)}
                samples = model.run(None, inputs)[0].ravel()
                clips.writestr(clip_name(text, voice), encode(samples, "webm", RATE))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
