"""Pure: some of a job's rooms, as a sentence names them."""

import re
from collections import Counter
from collections.abc import Sequence

from plano.budget.prose import listed
from voice.preferences.labels import in_a_sentence, job_noun

_ORDINAL = re.compile(r" \d+$")


def rooms_named(names: Sequence[str], among: Sequence[str]) -> str:
    """Such as "cocina y 2 baños". Rooms of a kind are counted only if none of those `among` is left out."""
    have, there_are = (Counter(_ORDINAL.sub("", name) for name in each) for each in (names, among))
    parts = []
    for name in names:
        kind = _ORDINAL.sub("", name)
        is_counted = have[kind] == there_are[kind] > 1
        parts.append(f"{have[kind]} {job_noun(kind, several=True)}" if is_counted else in_a_sentence(name))
    return listed(list(dict.fromkeys(parts)))
