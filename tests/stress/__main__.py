import argparse
import compileall
import signal
import sys
import tempfile
import time
import traceback
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from tests.installation import ROOT
from tests.servers import postgres
from tests.stress import imports, intake, limits, size, throughput, two_servers
from tests.stress.rig import Finding, Rig

ROWS = {
    "load": intake.load,
    "kills": intake.kills,
    "import": imports.run,
    "two-servers": two_servers.run,
    "size": size.run,
    "throughput": throughput.run,
    "limits": limits.run,
}
ROW_SECONDS = 1800


class OutOfTime(Exception):
    pass


def out_of_time(*signal_args):
    # Clients stop once their server is gone, which leaving the row sees to.
    raise OutOfTime(f"the row took over {ROW_SECONDS} s")


def findings(row, rig):
    """A row that breaks is a miss, and the others still run."""
    signal.alarm(ROW_SECONDS)
    try:
        with tempfile.TemporaryDirectory(prefix="plano-stress-") as folder:
            yield from ROWS[row](replace(rig, folder=Path(folder)))
    except Exception as error:
        traceback.print_exc()
        yield Finding(False, f"stopped by {error!r}")
    finally:
        signal.alarm(0)


def main():
    parser = argparse.ArgumentParser(prog="make stress ARGS=")
    parser.add_argument("--row", action="append", choices=ROWS)
    parser.add_argument("--database", action="append", choices=["sqlite", "postgres"])
    parser.add_argument("--scale", type=float, default=1, help="a fraction of the counts, for a quick try")
    asked = parser.parse_args()
    signal.signal(signal.SIGALRM, out_of_time)
    signal.signal(signal.SIGTERM, lambda *signal_args: sys.exit(1))
    # As pip does on installing: the rows start the product a hundred times.
    for package in ("plano", "interpretation", "voice", "panel"):
        compileall.compile_dir(ROOT / package, quiet=1)
    passed, failed, began = 0, 0, time.monotonic()
    for database in asked.database or ["sqlite", "postgres"]:
        server = postgres(durable=True) if database == "postgres" else nullcontext()
        with server as url, tempfile.TemporaryDirectory(prefix="plano-stress-") as folder:
            rig = Rig.set_up(Path(folder), url, min(asked.scale, 1))
            for row in asked.row or ROWS:
                print(f"\n{row}, on {database}", flush=True)
                row_began = time.monotonic()
                for finding in findings(row, rig):
                    print(f"  {'ok  ' if finding.passed else 'FAIL'} {finding.text}", flush=True)
                    passed, failed = passed + finding.passed, failed + (not finding.passed)
                print(f"       in {time.monotonic() - row_began:.0f} s", flush=True)
    print(f"\n{passed} passed, {failed} failed, in {(time.monotonic() - began) / 60:.1f} minutes")
    sys.exit(failed > 0)


main()
