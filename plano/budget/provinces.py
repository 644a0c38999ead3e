import tomllib
from pathlib import Path

PROVINCE_NAMES: dict[str, list[str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PROVINCES = {code: names[0] for code, names in PROVINCE_NAMES.items()}
