"""Ordinals: "tercer", "vigésimo quinto", "2da", "5ª"."""

from decimal import Decimal

from interpretation.text.quantities import words
from interpretation.text.quantities.cardinals import Cardinal
from interpretation.text.quantities.cursor import Cursor


def ordinal_at(cursor: Cursor, at: int) -> Cardinal | None:
    said = cursor.words
    if cursor.is_figure(at):
        return _in_digits(cursor, at) if len(said[at]) <= 3 and said[at].isdigit() else None
    rank = words.ORDINALS.get(said[at])
    if rank is None or _is_a_room(cursor, at):
        return None
    if rank % 10 == 0 and (units := words.ORDINALS.get(said[at + 1], 10)) < 10:
        return Cardinal(Decimal(rank + units), at + 2)
    return Cardinal(Decimal(rank), at + 1)


def _in_digits(cursor: Cursor, at: int) -> Cardinal | None:
    ending = at + 2 if cursor.words[at + 1] == "." and cursor.is_glued(at + 1) else at + 1
    if not cursor.is_glued(ending):
        return None
    typed = cursor.typed(ending)
    is_sign = typed in ("º", "ª", "°") and cursor.words[ending + 1] not in ("c", "f")
    is_letter = typed in ("o", "a") and not cursor.is_figure(ending + 1)
    is_ending = ending == at + 1 and (is_letter or cursor.words[ending] in words.ORDINAL_ENDINGS)
    return Cardinal(Decimal(cursor.words[at]), ending + 1) if is_sign or is_ending else None


def _is_a_room(cursor: Cursor, at: int) -> bool:
    """Whether "cuarto" names a room, as it does everywhere but in "el cuarto" with no "de" after it."""
    said = cursor.words
    return said[at] in ("cuarto", "cuartos") and (said[at - 1] not in ("el", "al", "del") or said[at + 1] == "de")
