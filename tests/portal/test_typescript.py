"""An integrator generates the types, compiles a client and holds a search with it, behind an interpreter that lies."""

import json
import shutil
import subprocess
from pathlib import Path

from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from tests.chromium import unavailable

PROJECT = Path(__file__).parent / "typescript"
TOOLS = PROJECT / "node_modules/.bin"
ZONES = [{"label": name, "center": {"lat": 19.4, "lng": -99.15}, "radiusKm": 1} for name in ("Narvarte", "Álamos")]
FIRST = {"entityType": "property", "propertyType": "apartment", "operationType": "rent", "locationQuery": "Narvarte"}
# The text, the status at first, the control that answers it, and what changes.
TURNS = [
    ("vendo mi casa y busco depa en renta en la Narvarte", "ambiguous_intent", None, FIRST),
    ("de 2 recámaras, hasta 18 mil", "recognized", None, {"bedrooms": 2, "budgetMax": 18_000}),
    ("también en la Álamos", "needs_clarification", "place_search", {"searchZones": ZONES, "locationQuery": None}),
    ("súbele un 10%", "recognized", None, {"budgetMax": 19_800}),
    ("muéstrame más", "recognized", None, {}),
    ("una recámara más", "recognized", None, {"bedrooms": 3}),
    ("ordénalos por precio", "unsupported", None, {}),
    ("o casa", "needs_clarification", "choice", {"propertyType": "house"}),
    ("más barato", "needs_clarification", "number", {"budgetMax": 16_000}),
    ("mejor un terreno", "recognized", None, {"propertyType": "land", "bedrooms": None}),
]


def run(*command, cwd):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def test_a_typed_client_compiles_and_holds_a_ten_turn_search(live_server, lexicon, client, settings, tmp_path):
    if not (shutil.which("node") and (TOOLS / "tsc").exists()):
        unavailable("no TypeScript: run `npm install --prefix tests/portal/typescript --no-package-lock`")
    settings.PLANO_INTERPRETER = "tests.portal.interpreters.Lying"
    for name in ("client.ts", "package.json"):
        shutil.copy(PROJECT / name, tmp_path)
    (tmp_path / "schema.yaml").write_bytes(client.get("/api/schema/").content)
    run(TOOLS / "openapi-typescript", "schema.yaml", "-o", "plano.ts", cwd=tmp_path)
    run(TOOLS / "tsc", "--strict", "--target", "es2022", "--module", "nodenext", "client.ts", cwd=tmp_path)

    turns, expected, criteria = [], [], {}
    for text, status, control, changed in TURNS:
        param, value = next(iter(changed.items()), (None, None))
        answer = {"selectionId": "s", "control": control, "param": param, "value": value}
        turns.append({"text": text, "intent": "discover.search", "answer": answer})
        criteria = {name: value for name, value in (criteria | changed).items() if value is not None}
        expected.append({"status": status, "criteria": criteria})
    arguments = json.dumps([live_server.url, keys.issue(ApiKey(name="TypeScript")), turns])
    script = f"import('./client.js').then((client) => client.converse(...{arguments}))"
    assert list(map(json.loads, run("node", "-e", script, cwd=tmp_path).splitlines())) == expected
