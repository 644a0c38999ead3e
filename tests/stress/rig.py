"""What the rows share."""

import json
from dataclasses import dataclass
from pathlib import Path
from shutil import copytree
from tempfile import mkdtemp

from plano.ops.throttling.rates import DEFAULT_RATES
from tests.installation import ROOT, Installation
from tests.servers import new_database

RAISED_RATES = {f"PLANO_LIMIT_{name.upper()}": "1000000/m" for name in DEFAULT_RATES}


@dataclass(frozen=True)
class Finding:
    passed: bool
    text: str


@dataclass(frozen=True)
class Rig:
    folder: Path
    postgres: str | None
    scale: float
    model: Installation

    @classmethod
    def set_up(cls, folder, postgres, scale):
        """Makes one installation with its firm, for each row to copy."""
        model = Installation(folder / "model", postgres and new_database(postgres))
        model.create_firm()
        return cls(folder, postgres, scale, model)

    def scaled(self, count):
        return max(round(count * self.scale), 2)

    def installation(self, rates=RAISED_RATES, **settings):
        """A new one, with its firm."""
        database = self.postgres and new_database(self.postgres, self.model.database_url.rpartition("/")[2])
        folder = copytree(self.model.folder, mkdtemp(dir=self.folder), dirs_exist_ok=True)
        return Installation(folder, database, **rates, **settings)


def corpus(name):
    lines = (ROOT / "tests/corpus" / name / "base.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]
