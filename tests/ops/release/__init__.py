"""Backups of the first release's data, and the budgets in them.

That release made each by running its history (`history.py`, `varied_history.py`) and then `budgets.py` and `backup`.
They are never made anew: a failing test means that a change would lose or alter what firms have stored.
"""

from pathlib import Path

BACKUP, BUDGETS = Path(__file__).with_name("backup.zip"), Path(__file__).with_name("budgets.json")
VARIED, VARIED_BUDGETS = Path(__file__).with_name("varied.zip"), Path(__file__).with_name("varied.json")


def in_installation(site, module):
    """What `main` in one of this package's modules prints, run on that installation's data."""
    return site.run("shell", "--no-imports", "--command", f"from {__name__}.{module} import main; main()")
