import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.chromium import unavailable
from tests.funnel.pictures import located_photo
from tests.portal.test_manual import abridged

MANUAL = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def test_the_api_pages_requests_answer_as_printed(live_server, firm, vocabulary, tmp_path):
    if not shutil.which("curl"):
        unavailable("no curl on PATH")
    (tmp_path / "cocina.jpg").write_bytes(located_photo().read())
    script = "".join(code for language, code in BLOCKS if language == "sh")
    environment = os.environ | {"URL": live_server.url, "FIRM": firm.slug, "no_proxy": "*"}
    answers = subprocess.check_output(["sh", "-ec", script], env=environment, cwd=tmp_path, text=True).splitlines()
    printed = [json.loads(code) for language, code in BLOCKS if language == "json"]
    assert abridged(list(map(json.loads, answers)), printed) == printed
