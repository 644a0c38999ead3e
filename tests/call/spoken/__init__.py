"""Synthetic speech: each of answers.toml's answers in three voices. No person was recorded; see synthesize.py."""

import re
import tomllib
import zipfile
from pathlib import Path

from interpretation.text.folding import fold

ANSWERS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))
CLIPS = Path(__file__).with_name("synthetic-clips.zip")
VOICES = ("ef_dora", "em_alex", "em_santa")


def clip_name(text, voice):
    return f"{voice}/{'-'.join(re.findall('[a-z]+', fold(text))[:8])}.webm"


def clip(text, voice=VOICES[0]):
    with zipfile.ZipFile(CLIPS) as clips:
        return clips.read(clip_name(text, voice))
