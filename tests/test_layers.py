"""What import-linter cannot see: what a library loads, and a package that is named in a string."""

import ast
import re
import subprocess
import sys
import tomllib

from django.urls import get_resolver

from tests.installation import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
PURE = next(each["source_modules"] for each in CONTRACTS if each["name"] == "The rules are pure")
# They check what comes from outside with REST's serializers, and no rule imports them.
DOORKEEPERS = {"voice.preferences.guard", "voice.preferences.serializers"}


def modules_of(package):
    for path in sorted((ROOT / package.replace(".", "/")).rglob("*.py")):
        # Training needs libraries that an installation lacks.
        if "training" not in path.parts:
            yield ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_the_pure_packages_load_nothing_of_django():
    script = "import sys\nfor name in sys.argv[1:]:\n  __import__(name)\n  assert 'django' not in sys.modules, name"
    modules = [name for package in PURE for name in modules_of(package) if name not in DOORKEEPERS]
    done = subprocess.run([sys.executable, "-c", script, *modules], cwd=ROOT, text=True, capture_output=True)
    assert (len(modules) > 50, done.stderr) == (True, "")


def test_the_ground_names_no_floor_above_it():
    namespaces = "|".join(get_resolver().namespace_dict.keys() - {"admin"})
    above = re.compile(rf"\b(panel|voice|interpretation)\.\w|\b({namespaces}):[a-z]|\b(leads|quotes|portal)_[a-z]+\b")
    texts = [(path, path.read_text()) for path in (ROOT / "plano").rglob("*.html")]
    for path in (ROOT / "plano").rglob("*.py"):
        if "migrations" not in path.parts and path not in (ROOT / "plano/settings.py", ROOT / "plano/urls.py"):
            nodes = ast.walk(ast.parse(path.read_text()))
            texts += [(path, str(node.value)) for node in nodes if isinstance(node, ast.Constant)]
    assert [(path.name, found[0]) for path, text in texts if (found := above.search(text))] == []
