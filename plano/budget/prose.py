from collections.abc import Sequence


def listed(names: Sequence[str]) -> str:
    """Such as "cocina, baño y salón"."""
    return " y ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
