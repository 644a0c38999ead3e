"""People's text stays text in the spreadsheets that we write."""

import re

_FORMULA = re.compile(r"'*[=+\-@]")


def cell_text(text: str) -> str:
    """Text made safe for XlsxWriter, which copies a string shaped like `<r>…</r>` into the workbook as XML."""
    return f"{text} " if text.startswith("<r>") else text


def guarded(text: str) -> str:
    """Text made safe for CSV, which has no types: an apostrophe stops a spreadsheet from running it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
