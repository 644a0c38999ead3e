"""The contract's names and values, in a visitor's words."""

import tomllib
from pathlib import Path
from typing import Any

from interpretation.contract.params import PARAM_SPECS

LABELS = tomllib.loads(Path(__file__).with_name("labels.toml").read_text("utf-8"))


def value_label(param: str, value: Any) -> str:
    spec = PARAM_SPECS[param]
    match value:
        case bool():
            return "Sí" if value else "No"
        case int() | float():
            # Mexico groups thousands with a comma, unlike the rest of this installation.
            return f"{value:,}".removesuffix(".0") + (" m²" if spec.unit else "")
        case list():
            return ", ".join(value_label(param, item) for item in value)
        case {"label": shown} | {"position": shown} | {"requirementId": shown}:
            return str(shown)
    return LABELS["values"][value] if spec.control == "choice" else value
