import os
import pkgutil
import subprocess
import sys
from pathlib import Path

names = sys.argv[1:] or [
    module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if not module.name.startswith("_")
]
environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
for name in names:
    print(f"\n## {name}", flush=True)
    # A process each, so that one benchmark's memory and caches do not colour the next.
    script = f"import django; django.setup(); from tests.bench.{name} import main; main()"
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
