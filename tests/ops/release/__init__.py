"""A backup of the first release's data, and the budgets in it.

`python -m tests.ops.release` makes both anew. Do that only while nothing is released: afterwards, a failing test means
that a change would lose or alter what firms have stored.
"""

from pathlib import Path

BACKUP, BUDGETS = Path(__file__).with_name("backup.zip"), Path(__file__).with_name("budgets.json")


def in_installation(site, module):
    """What `main` in one of this package's modules prints, run on that installation's data."""
    return site.run("shell", "--no-imports", "--command", f"from {__name__}.{module} import main; main()")
