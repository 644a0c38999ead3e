import argparse
import signal
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from tests.servers import postgres
from tests.stress import intake, limits, size, throughput, two_servers
from tests.stress.rig import Rig

ROWS = {
    "load": intake.load,
    "kills": intake.kills,
    "two-servers": two_servers.run,
    "size": size.run,
    "throughput": throughput.run,
    "limits": limits.run,
}
ROW_SECONDS = 1800


def out_of_time(*signal_args):
    # Clients stop once their server is gone, which leaving the row sees to.
    sys.exit(f"A row took over {ROW_SECONDS} s.")


def main():
    parser = argparse.ArgumentParser(prog="make stress ARGS=")
    parser.add_argument("--row", action="append", choices=ROWS)
    parser.add_argument("--database", action="append", choices=["sqlite", "postgres"])
    parser.add_argument("--scale", type=float, default=1, help="a fraction of the counts, for a quick try")
    asked = parser.parse_args()
    signal.signal(signal.SIGALRM, out_of_time)
    signal.signal(signal.SIGTERM, lambda *signal_args: sys.exit(1))
    passed = failed = 0
    for database in asked.database or ["sqlite", "postgres"]:
        with postgres(durable=True) if database == "postgres" else nullcontext() as url:
            for row in asked.row or ROWS:
                print(f"\n{row}, on {database}", flush=True)
                signal.alarm(ROW_SECONDS)
                with tempfile.TemporaryDirectory(prefix="plano-stress-") as folder:
                    for finding in ROWS[row](Rig(Path(folder), url, min(asked.scale, 1))):
                        print(f"  {'ok  ' if finding.passed else 'FAIL'} {finding.text}", flush=True)
                        passed, failed = passed + finding.passed, failed + (not finding.passed)
    print(f"\n{passed} passed, {failed} failed")
    sys.exit(failed > 0)


main()
