import re
from collections.abc import Sequence

_SOUNDS_I = re.compile(r"h?[ií](?![aeo])", re.IGNORECASE)


def listed(names: Sequence[str]) -> str:
    """Such as "cocina, baño y salón"."""
    conjunction = " e " if names and _SOUNDS_I.match(names[-1]) else " y "
    return conjunction.join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def in_passing(label: str) -> str:
    """A label inside a sentence or a list, where what follows its comma would read as something else."""
    return label[:1].lower() + label[1:].split(", ")[0]
