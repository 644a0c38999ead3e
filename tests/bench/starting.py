"""A command for one line, and `serve` until it answers, against `check`: processor time and peak memory."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from tests.installation import SUBMISSION, Installation

ROUNDS, TARGET, TARGET_MB = 3, 1.5, 150
SEARCH = {"text": "departamemto en renta en la Narvarte, 2 recs", "locale": "es-MX", "context": {"surface": "wall"}}
LINES = {
    "check": "",
    "quote": json.dumps({"tipoReforma": "cocina", "m2Suelo": 12, "tasteText": SUBMISSION["tasteText"] + " y azulegos"}),
    "interpret": json.dumps(SEARCH),
    "call --tipo cocina": "sí\nsí\npremium",
}


def one_line(site, command):
    (site.folder / "input").write_text(LINES[command] + "\n")
    with (site.folder / "input").open() as line:
        options = {"stdin": line, "stdout": subprocess.DEVNULL, "env": site.env, "cwd": site.cwd}
        _, status, usage = os.wait4(subprocess.Popen([*site.program, *command.split()], **options).pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def serving(site):
    """Its workers are forks of this process, and share its memory."""
    server, _ = site.serve()
    ticks = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    server.terminate()
    server.wait()
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) / 1024


def main():
    with tempfile.TemporaryDirectory() as folder, Installation(folder) as site:
        site.run("setup")
        rounds = [{name: one_line(site, name) for name in LINES} | {"serve": serving(site)} for _ in range(ROUNDS)]
        site.run("create_api_key", "portal")
        rounds = [each | {"serve, for a portal": serving(site)} for each in rounds]
    best = {name: min(each[name] for each in rounds) for name in rounds[0]}
    for name, (seconds, megabytes) in best.items():
        ratio = seconds / best["check"][0]
        missed = " missed" if ratio > TARGET or megabytes > TARGET_MB else ""
        print(f"{name:20}{seconds:6.2f} s{ratio:6.2f} times check{megabytes:6.0f} MB{missed}")
