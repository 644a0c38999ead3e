"""One line of a starter file may stand for many phrases: "me parece (bien|genial) [ya]" is four.

`(a|b)` is one of its alternatives, and `[a|b]` is one of them or nothing. They nest, and may stand inside a word:
"car(o|a)[s]".
"""

import re

_INNERMOST = re.compile(r"\(([^][()]*)\)|\[([^][()]*)\]")
_SYNTAX = frozenset("()[]|")


def expand(template: str) -> list[str]:
    """Each phrase once. The first takes the first alternative of every group, and leaves out what is optional."""
    if _SYNTAX.isdisjoint(template):
        return [template]
    phrases = [" ".join(phrase.split()) for phrase in _spellings(template)]
    if not all(phrase and _SYNTAX.isdisjoint(phrase) for phrase in phrases):
        raise ValueError(f"Unbalanced brackets, a bar outside them or an empty phrase in {template!r}")
    return list(dict.fromkeys(phrases))


def _spellings(template: str) -> list[str]:
    if not (group := _INNERMOST.search(template)):
        return [template]
    choices = group[1].split("|") if group[2] is None else ["", *group[2].split("|")]
    before, after = template[: group.start()], template[group.end() :]
    return [spelling for choice in choices for spelling in _spellings(before + choice + after)]
