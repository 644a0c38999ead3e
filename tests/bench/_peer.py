"""The peer: Recognizers-Text's Spanish number model. It pins an old `emoji`, so it lives in a venv of its own."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

NAME = "Recognizers-Text numbers"
VENV = Path(__file__).parents[2] / ".venv-peer"
REQUIREMENTS = ["recognizers-text-number==1.0.2a2", "emoji==1.1.0"]

_WORKER = """
import json, sys
from recognizers_number import NumberRecognizer

model = NumberRecognizer("es-es").get_number_model()
texts = json.loads(input())
for _ in sys.stdin:
    print(sum(len(model.parse(text)) for text in texts), flush=True)
"""


def _python():
    python, installed = VENV / "bin" / "python", VENV / ".installed"
    if not installed.exists():
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], check=True)
        installed.touch()
    return python


@contextmanager
def peer_reading(texts):
    """A job for `best_times`: the warmed-up peer reads all the texts, and says how many numbers it found."""
    with subprocess.Popen([_python(), "-c", _WORKER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def job():
            print(file=peer.stdin, flush=True)
            return int(peer.stdout.readline())

        print(json.dumps(texts), file=peer.stdin)
        job()
        yield job
