"""`make test-wheel`: the wheel, in an empty environment and far from the checkout, is the whole product."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from tests.installation import ROOT, Installation, Visitor

PACKAGES = ["plano", "interpretation", "voice", "panel"]
TRAINING_TEXTS = "/training/texts/"


def install_wheel(folder):
    """Built from a copy, so that no earlier build can lend it files."""
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]
    for name in listed:
        (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / "source" / name)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, folder / "source"], check=True)
    (wheel,) = folder.glob("*.whl")
    # The network's training texts serve only a clone.
    needed = {name for name in listed if name.partition("/")[0] in PACKAGES and TRAINING_TEXTS not in name}
    missing = needed - set(ZipFile(wheel).namelist())
    assert not missing, f"The wheel lacks {sorted(missing)}"
    subprocess.run([*pip, "install", wheel], check=True)
    shutil.rmtree(folder / "source")


def use(site):
    site.run("setup")
    kitchen = json.dumps({"tipoReforma": "cocina", "m2Suelo": 12, "tasteText": "con isla"})
    assert "isla" in json.dumps(json.loads(site.run("quote", stdin=kitchen))["presupuesto"]).lower()
    visitor = Visitor(site.serve(command="demo")[1])
    credentials = dict(
        zip(["username", "password"], re.findall(r"(?:Usuario|Contraseña): (.+)", site.log), strict=True)
    )
    assert visitor.post_form("/panel/entrar/", credentials).status == 302
    assert visitor.get("/panel/solicitudes/1/borrador.pdf").body.startswith(b"%PDF")
    for page in ("/r/demo/", "/panel/solicitudes/1/", "/probar/", "/admin/", "/api/docs/"):
        files = re.findall(r'"(/static/[^"]+)"', visitor.get(page).text)
        assert {visitor.get(file).status for file in files} == {200}, page


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="plano-wheel-") as name:
        install_wheel(Path(name))
        with Installation(Path(name, "data"), program=[f"{name}/venv/bin/plano"], cwd=name) as installed:
            use(installed)
    print("The wheel works by itself.")
