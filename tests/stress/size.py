"""The panel with 100,000 leads in the firm, against 1,000. The two are asked in turn, so that noise falls on both."""

import json
import statistics
import subprocess
import sys
import time
from urllib.parse import quote

from tests.installation import ROOT, Visitor
from tests.stress.rig import Finding
from tests.stress.seed import RARE, UNIQUE, USUAL

FEW, MANY, REPEATS = 1_000, 100_000, 41
PAGES = {
    "list": "/panel/",
    "list, filtered": "/panel/?estado=won&tipo=cocina",
    "detail": "/panel/solicitudes/1/",
    "search, a word in most leads": "/panel/?q=cocina",
    "search, two common words": "/panel/?q=ana+encimera",
    "search, a surname in 1 of 100": f"/panel/?q={quote(USUAL)}",
    "search, a surname in 1 of 1,000": f"/panel/?q={RARE}",
    "search, one old lead": f"/panel/?q={UNIQUE}",
    "search, a phone that nobody has": "/panel/?q=912345678",
}


def run(rig):
    with rig.installation() as small, rig.installation() as large:
        counts = FEW, max(rig.scaled(MANY), FEW)
        owners = [_filled(site, count) for site, count in zip((small, large), counts, strict=True)]
        for name, path in PAGES.items():
            # A page of 40 results takes longer to draw than one of 1, whatever the table's size.
            rows = [owner.get(path).text.count('href="/panel/solicitudes/') for owner in owners]
            times = [[_seconds(owner, path) for owner in owners] for _ in range(REPEATS)]
            few, many = map(statistics.median, zip(*times, strict=True))
            figures = f"{few * 1000:.1f} ms with {counts[0]:,} leads, {many * 1000:.1f} ms with {counts[1]:,}"
            yield Finding(many <= 2 * few, f"{name}: ×{many / few:.2f} ({figures}; {rows[0]} and {rows[1]} links)")
        yield _retention(large)


def _retention(site):
    worker = [sys.executable, "-m", "tests.stress.retention"]
    done = subprocess.run(worker, env=_env(site), cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True)
    return Finding(*json.loads(done.stdout))


def _env(site):
    return site.env | {"DJANGO_SETTINGS_MODULE": "plano.settings"}


def _filled(site, count):
    subprocess.run([sys.executable, "-m", "tests.stress.seed", str(count)], env=_env(site), cwd=ROOT, check=True)
    assert site.value("SELECT count(*) FROM leads_lead") == count
    return Visitor(site.serve("--workers=1", "--threads=1")[1]).signed_in()


def _seconds(owner, path):
    began = time.perf_counter()
    assert owner.get(path).status == 200
    return time.perf_counter() - began
