"""People's text, reduced to what a file format can hold."""

import re
import unicodedata

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_EMOJI = re.compile(
    r"[\U0001f000-\U0001faff\U000e0020-\U000e007f\u2600-\u27bf\u2b00-\u2bff\u23e9-\u23ff\ufe0f\u200d\u20e3]"
)


def one_line(text: str) -> str:
    return " ".join(without_emoji(printable(text)).split())


def printable(text: str) -> str:
    """The text with no control characters but line breaks."""
    return _CONTROL.sub(" ", unicodedata.normalize("NFC", "\n".join(text.splitlines())))


def without_emoji(text: str) -> str:
    """The text without emoji, which the PDF's fonts and BC3's code page lack: a gap reads better than an empty box."""
    return re.sub(" {2,}", " ", _EMOJI.sub("", text)).strip()
