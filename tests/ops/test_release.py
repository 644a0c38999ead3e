import json

import pytest

from tests.ops.release import BACKUP, BUDGETS, in_installation


@pytest.mark.whole
def test_the_first_releases_data_migrates_with_every_budget_unchanged(installation):
    installation.run("restore", BACKUP)
    assert json.loads(in_installation(installation, "budgets")) == json.loads(BUDGETS.read_text("utf-8"))
