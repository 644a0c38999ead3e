"""Pure: the rooms that a request adds to the job, takes out of it or gives a size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count

from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_M2, MAX_MEASURED_ROOMS, MIN_M2
from plano.budget.money import json_number, two_places
from plano.budget.rooms import USUAL_M2, Room
from plano.budget.vocabulary import TipoReforma
from voice.changes.room_mentions import Mention
from voice.preferences.changes import REMOVE, SET, Change
from voice.preferences.shapes import AbstractedPreferences, Limit
from voice.preferences.wishes import WHOLE, Stated, Wishes
from voice.quotes.recalculation import ROOMS

Size = Stated[Decimal]


class RoomChanges:
    """`changes`, and the `rooms` that the rest of the request is to be read against."""

    def __init__(
        self,
        text: str,
        mentions: Sequence[Mention],
        wishes: Wishes,
        prefs: AbstractedPreferences,
        rooms: Sequence[Room],
    ) -> None:
        self.text, self.prefs, self.rooms = text, prefs, list(rooms)
        said = {size.source: size for size in (wishes.m2, *wishes.areas) if size and MIN_M2 <= size.value <= MAX_M2}
        self.sizes = sorted(said.values(), key=lambda size: size.source.start)
        self.changes: list[Change] = []
        self.spared = {limit.room for limit in prefs.without if limit.obra == WHOLE}
        self.spared |= {wish.room for wish in wishes.without if wish.value == WHOLE}
        for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
            if mention.added:
                self.changes += self._adding(mention, following.source.start if following else len(text))
            elif mention.tipo not in self.spared:
                self.changes += self._taking_out(mention)
        if len(self.rooms) > 1:
            self.changes += self._resizing()

    def _adding(self, mention: Mention, until: int) -> Iterator[Change]:
        whole = Limit(WHOLE, mention.tipo)
        if whole in self.prefs.without:
            yield _limit(REMOVE, "alcance.sin", mention)
        elif mention.among(self.rooms) and not mention.another:
            if whole not in self.prefs.only and any(limit.obra == WHOLE for limit in self.prefs.only):
                yield _limit(SET, "alcance.solo", mention)
        elif mention.count and len(self.rooms) + mention.count <= MAX_MEASURED_ROOMS:
            size = next((size for size in self.sizes if mention.source.end <= size.source.start < until), None)
            source = mention.source
            if size:
                self.sizes.remove(size)
                source = TextSource.cite(self.text, source.start, size.source.end, source.rule)
            for _ in range(mention.count):
                self.rooms.append(room := self._new_room(mention, size))
                yield _setting(room, source, new=True)

    def _new_room(self, mention: Mention, size: Size | None) -> Room:
        """Numbered as the engine numbers them: `bano`, `bano2`."""
        tipo, taken = mention.tipo, {room.id for room in self.rooms}
        number = next(each for each in (str(n) if n > 1 else "" for n in count(1)) if f"{tipo}{each}" not in taken)
        name = mention.name if tipo is TipoReforma.OTRO else f"{tipo.label} {number}".strip()
        area = size.value if size else Decimal(USUAL_M2[tipo])
        return Room(f"{tipo}{number}", name, tipo, area, assumed=size is None)

    def _taking_out(self, mention: Mention) -> Iterator[Change]:
        """A limit covers every room of a kind, so which of two bathrooms is meant is left to a person."""
        alike = [room for room in self.rooms if room.tipo is mention.tipo]
        all_of_them = mention.count == len(alike) or (mention.count is None and mention.definite)
        others = {room.tipo for room in self.rooms} - self.spared - {mention.tipo}
        if alike and others and all_of_them and mention.among(self.rooms) == alike:
            self.spared.add(mention.tipo)
            yield _limit(SET, "alcance.sin", mention)

    def _resizing(self) -> Iterator[Change]:
        for size in self.sizes:
            alike = [room for room in self.rooms if room.tipo is size.room]
            if len(alike) == 1 and not alike[0].apportioned:
                yield _setting(replace(alike[0], area=size.value, assumed=False), size.source, new=False)


def _limit(op: str, param: str, mention: Mention) -> Change:
    return Change(op, param, {"obra": WHOLE, "estancia": mention.tipo.value}, mention.source)


def _setting(room: Room, source: TextSource, *, new: bool) -> Change:
    m2 = None if room.assumed else json_number(two_places(room.area))
    return Change(
        SET, ROOMS, {"id": room.id, "tipo": room.tipo.value, "nombre": room.name, "m2": m2, "nueva": new}, source
    )
