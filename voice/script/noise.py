"""What Whisper writes when it hears noise: the sign-offs of the subtitled videos that it learnt from."""

import re

from interpretation.text.folding import fold

_SENTENCE = re.compile(r"(?<=[.!?…\])])\s+")
_SIGN_OFF = re.compile(
    r"\bsuscrib(?:ete|ios|iros|anse|ir[st]e)\b|\bamara\.org"
    r"|\bsubtitul(?:os|ado) (?:realizados?|creados?|hechos?|por|de)\b"
    r"|\bgracias por ver(?: (?:el|este) video|\W*$)|\b(?:proximo|siguiente) video\b|\bdale (?:a )?like\b"
    r"|^\W*(?:musica|aplausos|risas|silencio|ruido)\W*$"
)


def without_noise(text: str) -> str:
    sentences = _SENTENCE.split(text)
    said = [sentence for sentence in sentences if not _SIGN_OFF.search(fold(sentence))]
    return text if said == sentences else " ".join(said)
