"""What a room adds to a voice: its echo, a rumble of traffic and appliances, and a television in the next one."""

import numpy as np

RATE = 16_000
ECHO_SECONDS, ECHO_DB = 0.4, -8
RUMBLE_DB, TELEVISION_DB = -15, -24
"""Each against the voice."""


def _at(level_db, sound, voice):
    return sound * 10 ** (level_db / 20) * np.std(voice) / np.std(sound)


def in_a_room(voice, television, seed):
    """`television` is other speech, which is played backwards so that it holds no words."""
    rng = np.random.default_rng(seed)
    voice = np.pad(voice, (RATE // 4, RATE // 4))
    moments = np.arange(int(ECHO_SECONDS * RATE)) / RATE
    walls = rng.normal(size=len(moments)) * 10 ** (-3 * moments / ECHO_SECONDS)
    size = len(voice) + len(walls)
    echo = np.fft.irfft(np.fft.rfft(voice, size) * np.fft.rfft(walls, size), size)[: len(voice)]
    spectrum = np.fft.rfft(rng.normal(size=len(voice)))
    rumble = np.fft.irfft(spectrum / np.sqrt(np.fft.rfftfreq(len(voice), 1 / RATE) + 50), len(voice))
    babble = np.resize(television[::-1], len(voice))
    mixed = voice + _at(ECHO_DB, echo, voice) + _at(RUMBLE_DB, rumble, voice) + _at(TELEVISION_DB, babble, voice)
    return mixed / max(1, np.abs(mixed).max())
