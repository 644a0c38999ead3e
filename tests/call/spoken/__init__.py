"""Synthetic speech: answers.toml in three voices, and held-out.toml in one each. No person was recorded."""

import re
import tomllib
import zipfile
from itertools import cycle
from pathlib import Path

from interpretation.text.folding import fold

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))
CLIPS = Path(__file__).with_name("synthetic-clips.zip")
VOICES = ("ef_dora", "em_alex", "em_santa")
_HELD_OUT = tomllib.loads(Path(__file__).with_name("held-out.toml").read_text("utf-8"))
HELD_OUT = [
    (question, text, voice) for question, texts in _HELD_OUT.items() for text, voice in zip(texts, cycle(VOICES))
]


def clip_name(text, voice):
    return f"{voice}/{'-'.join(re.findall('[a-z]+', fold(text))[:8])}.webm"


def clip(text, voice=VOICES[0]):
    with zipfile.ZipFile(CLIPS) as clips:
        return clips.read(clip_name(text, voice))
