"""The first release, checked out of git and run in a process of its own, for ratios against it."""

import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "7b986ef"
ROOT = Path(__file__).parents[2]

_QUOTER = """
import json, sys, django, pillow_heif
sys.modules["pi_heif"] = pillow_heif
django.setup()
from django.core.management import call_command
from interpretation.lexicon.store import load_starter_entries
from plano.firms.models import Firm
from voice.preferences.apply import budget_for
from voice.preferences.extractor import DeterministicExtractor
from voice.preferences.merge import Job
from voice.preferences.shapes import RawCallData
from voice.quotes.pricing import Toolkit

call_command("migrate", verbosity=0)
load_starter_entries()
kit = Toolkit.of(Firm.objects.create(name="partida", slug="partida"))
raws = [RawCallData.from_wire(json.loads(line)["raw"]) for line in open(sys.argv[1], encoding="utf-8")]
for _ in sys.stdin:
    for raw in raws:
        prefs = DeterministicExtractor(kit.lexicon).extract(raw, kit.book)
        budget_for(prefs, Job(prefs.estancias(raw)), kit.lexicon, kit.book).total
    print("done", flush=True)
"""


@contextmanager
def released_quoting(corpus):
    """A job that has the release extract, compute and apply each case of that file."""
    with tempfile.TemporaryDirectory(prefix="plano-released-") as folder:
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        command = [sys.executable, "-c", _QUOTER, str(corpus)]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

            def job():
                print(file=process.stdin, flush=True)
                if not process.stdout.readline():
                    raise RuntimeError("The released commit did not run.")

            yield job
