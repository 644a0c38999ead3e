import re
from dataclasses import dataclass

# Each is set by PLANO_LIMIT_<NAME>. They leave room for an office behind one address, and for an integrator's tests.
DEFAULT_RATES = {
    "sign_in": "10/15m",
    "sign_in_address": "100/15m",
    "password_reset": "20/h",
    "mail": "200/h",
    "leads": "1000/h",
    "upload_mb": "2000/h",
    "speech": "1200/h",
    "dictation": "200/h",
    "public": "1200/m",
    "api": "30000/m",
}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


@dataclass(frozen=True)
class ThrottleRate:
    count: int
    seconds: int


def parse_rate(text: str) -> ThrottleRate | None:
    """Reads a rate such as "10/15m" or "1000/h". "off" gives None, which throttles nothing."""
    if text == "off":
        return None
    if not (found := re.fullmatch(r"([1-9]\d*)/([1-9]\d*)?([smhd])", text)):
        raise ValueError(f"«{text}» no es un límite: escríbelo como 10/15m, 1000/h u off.")
    return ThrottleRate(int(found[1]), int(found[2] or 1) * _SECONDS[found[3]])
