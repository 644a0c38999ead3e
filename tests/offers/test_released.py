import json

import pytest

from tests.installation import Installation
from tests.ops.release import BACKUP, VARIED

pytestmark = pytest.mark.whole


@pytest.mark.parametrize("backup", [BACKUP, VARIED], ids=["first", "varied"])
def test_the_first_releases_versions_open_and_show_what_was_agreed(tmp_path, backup):
    with Installation(tmp_path) as site:
        site.run("restore", backup)
        command = "from tests.offers.released import main; main()"
        versions = json.loads(site.run("shell", "--no-imports", "--command", command))
    assert [version for version in versions if version["wrong"]] == []
    assert "Aceptado" in {version["state"] for version in versions}
