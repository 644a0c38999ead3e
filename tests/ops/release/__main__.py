import tempfile

from tests.installation import Installation
from tests.ops.release import BACKUP, BUDGETS, in_installation

with tempfile.TemporaryDirectory() as folder:
    site = Installation(folder)
    site.create_firm()
    in_installation(site, "history")
    BUDGETS.write_text(in_installation(site, "budgets"))
    BACKUP.unlink(missing_ok=True)
    print(site.run("backup", BACKUP), end="")
