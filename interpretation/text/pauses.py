"""How much of a pause each mark is."""

from enum import IntEnum


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    STOP = 2


PAUSES = dict.fromkeys([",", ":", "(", ")", "—", "–", "-", "...", "|", "•", "+", "*"], Pause.COMMA)
PAUSES |= dict.fromkeys(".;!?¡¿\n", Pause.STOP)
