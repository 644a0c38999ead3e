"""The job as it stands in a call, and what is still unknown of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from plano.budget.limits import MAX_ROOMS
from plano.budget.measures import UNIT_OF, WALLS
from plano.budget.prices import Recipe
from plano.budget.recipes import cookbook
from plano.budget.result import BudgetResult
from plano.budget.rooms import FEWEST_ROOMS_OF_HOME, Estancia
from plano.budget.vocabulary import Medida, TipoReforma, Unidad
from plano.budget.wire import Json, optional_number
from voice.preferences.apply import budget_for
from voice.preferences.changes import HOME_M2, ROOMS, SET, Change, amended
from voice.preferences.merge import Terms
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Setting

HOME = TipoReforma.INTEGRAL.value
"""Among the ids of rooms, the home that they belong to."""
_BY_ROOM_SIZE = frozenset({Medida.SUELO, Medida.TECHO, *WALLS})


@dataclass(frozen=True)
class CallJob:
    prefs: AbstractedPreferences
    setting: Setting

    def after(self, changes: Iterable[Change]) -> "CallJob":
        return replace(self, prefs=amended(self.prefs, changes, self.setting))

    def is_whole(self, key: str) -> bool:
        return key in self.setting.book.recipes and self.setting.book.recipes[key].whole

    def holds(self, key: str) -> bool:
        return any(each.key == key for each in self.works)

    def is_structural(self, key: str) -> bool:
        return key in self.setting.book.recipes and self.setting.book.recipes[key].structural

    def whole_for(self, tipo: TipoReforma) -> Recipe | None:
        return cookbook(self.setting.book).whole_for(tipo)

    @property
    def wholes(self) -> list[Actuacion]:
        return [each for each in self.prefs.actuaciones if each.whole and not each.opcional]

    @property
    def works(self) -> list[Actuacion]:
        """All that is asked for besides the whole renovations."""
        return [each for each in self.prefs.actuaciones if not each.whole]

    @cached_property
    def rooms(self) -> list[Estancia]:
        """The rooms that some job is done in, or else the form's."""
        prefs = self.prefs
        touched = {room for each in prefs.actuaciones for room in each.rooms}
        return [room for room in prefs.rooms if room.id in touched] or list(prefs.rooms)

    def places(self, ids: Iterable[str]) -> list[str]:
        """The ids of these rooms, with `HOME` in place of a home's rooms where there are enough of them."""
        ids = set(ids)
        rooms = [room for room in self.prefs.rooms if room.id in ids]
        home = sum(room.in_home for room in rooms) >= FEWEST_ROOMS_OF_HOME
        return list(dict.fromkeys(HOME if home and room.in_home else room.id for room in rooms))

    @property
    def sites(self) -> list[str]:
        return self.places(room.id for room in self.rooms)

    @cached_property
    def sizes(self) -> dict[str, Decimal | None]:
        return {HOME: self.prefs.home_m2} | {room.id: room.area for room in self.prefs.rooms}

    def room(self, place: str) -> Estancia:
        return next((room for room in self.prefs.rooms if room.id == place), Estancia(TipoReforma.INTEGRAL, id=HOME))

    def unsized(self) -> list[str]:
        """The places whose size sets a price, and is unknown."""
        measured = (each for each in self.prefs.actuaciones if self._goes_by_its_rooms(each))
        places = self.places(room for each in measured for room in each.rooms)
        shares_a_home = self.prefs.home_m2 is not None
        return [place for place in places if not (self.sizes[place] or (shares_a_home and self.room(place).in_home))]

    def _goes_by_its_rooms(self, each: Actuacion) -> bool:
        return not (each.quantity or each.length) and self.setting.book.recipes[each.key].medida in _BY_ROOM_SIZE

    @cached_property
    def budget(self) -> BudgetResult:
        setting = self.setting
        return budget_for(self.prefs, Terms(setting.raw.provincia), setting.lexicon, setting.book)

    def unmeasured(self) -> list[tuple[Actuacion, int]]:
        """The jobs whose quantity is a guess and that can ask for it, with their cents, the dearest first."""
        guessed = [each for each in self.works if self._is_a_guess(each)]
        amounts = Counter[str]()
        for line in self.budget.lines if guessed else ():
            amounts[line.actuacion] += line.importe
        return sorted(((each, amounts[each.id]) for each in guessed), key=lambda pair: -pair[1])

    def _is_a_guess(self, each: Actuacion) -> bool:
        recipe = self.setting.book.recipes[each.key]
        if each.quantity or each.length or each.opcional or not recipe.question:
            return False
        if recipe.medida in UNIT_OF and self.prefs.whole_rooms.issuperset(each.rooms):
            return False
        if recipe.medida in _BY_ROOM_SIZE:
            return bool(each.part) or not set(self.unsized()).isdisjoint([HOME, *each.rooms])
        # "Una ventana" has said how many.
        is_one = recipe.unidad is Unidad.UD and each.words and not each.several and each.cantidad == 1
        return not is_one

    def as_answers(self) -> Json:
        """The fields of `RawCallData` that tell where the job is and how large."""
        rooms = [
            {"tipoReforma": self.room(place).tipo.value, "m2Suelo": optional_number(self.sizes[place])}
            for place in self.sites[:MAX_ROOMS]
        ]
        return rooms[0] | {"otrasEstancias": rooms[1:], "extension": self.prefs.extension.value}


def resizing(sizes: Mapping[str, Decimal | None]) -> Iterator[Change]:
    for place, m2 in sizes.items():
        if place == HOME:
            yield Change(SET, HOME_M2, optional_number(m2))
        else:
            yield Change(SET, ROOMS, {"id": place, "m2": optional_number(m2)})
