"""Typst, with Plano's fonts."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import font_source_sans_pro
import typst


def typeset(main: str, files: Mapping[str, bytes]) -> bytes:
    """The PDF of the file named `main`. Typst can read nothing outside its folder, which holds only these files."""
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        return typst.compile(Path(folder, main), font_paths=_fonts())


@cache
def _fonts() -> typst.Fonts:
    """Our fonts, with the system's only for the alphabets that ours lack."""
    return typst.Fonts(font_paths=[font_source_sans_pro.font_directory])
