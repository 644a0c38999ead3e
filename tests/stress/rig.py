"""What the rows share."""

import json
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from plano.ops.limits.rates import DEFAULT_RATES
from tests.installation import ROOT, Installation
from tests.servers import new_database

RAISED_LIMITS = {f"PLANO_LIMIT_{name.upper()}": "1000000/m" for name in DEFAULT_RATES}


@dataclass(frozen=True)
class Finding:
    passed: bool
    text: str


@dataclass(frozen=True)
class Rig:
    folder: Path
    postgres: str | None
    scale: float

    def scaled(self, count):
        return max(round(count * self.scale), 2)

    def installation(self, limits=RAISED_LIMITS, **settings):
        """A new one, with its firm."""
        database = self.postgres and new_database(self.postgres)
        site = Installation(mkdtemp(dir=self.folder), database, **limits, **settings)
        site.create_firm()
        return site


def corpus(name):
    lines = (ROOT / "tests/corpus" / name / "base.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]
