import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from tests.chromium import unavailable

MANUAL = (Path(__file__).parents[2] / "docs/contract.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def abridged(value, like):
    """Only the keys that the manual shows."""
    if isinstance(like, dict):
        return {key: abridged(value[key], inner) for key, inner in like.items()}
    return [abridged(*pair) for pair in zip(value, like, strict=True)] if isinstance(like, list) else value


def test_the_manuals_curl_examples_answer_as_printed(live_server, lexicon):
    if not shutil.which("curl"):
        unavailable("no curl on PATH")
    environment = os.environ | {"URL": live_server.url, "KEY": keys.issue(ApiKey(name="Manual")), "no_proxy": "*"}
    output = subprocess.check_output(["sh", "-ec", "\n".join(blocks("sh"))], env=environment, text=True)
    printed = [json.loads(block) for block in blocks("json")]
    assert len(printed) == 5
    assert abridged([json.loads(line) for line in output.splitlines()], printed) == printed
