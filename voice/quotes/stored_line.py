from copy import copy
from dataclasses import replace
from typing import Self

from plano.budget.money import cents, from_json_number
from plano.budget.result import Partida
from plano.budget.wire import Json, partida_from_wire

PRICE_FACTOR = "factorPrecio"
"""Among a line's edits, it multiplies whatever its price is, and so outlasts a change of material or quality."""


class StoredLine:
    """What the engine last gave, and apart from it, what a person changed."""

    pk: int
    key: str
    computed: Json
    edits: Json
    removed: bool

    def evolved(self, **changes: object) -> Self:
        """An unsaved copy with those fields changed. Trial budgets share their lines, so none is changed in place."""
        row = copy(self)
        vars(row).update(changes)
        return row

    @property
    def values(self) -> Json:
        """A quantity or a price that a person has set no longer follows what it was worked out from."""
        values = self.computed | self.edits
        if "cantidad" in self.edits:
            values |= {"medicion": "", "estimada": False}
        if "precioUnitario" in self.edits:
            values |= {"recargo": None, "minimo": None, "porValorar": False}
        if factor := self.edits.get(PRICE_FACTOR):
            values["precioUnitario"] = cents(values["precioUnitario"] * from_json_number(factor))
        return values

    @property
    def partida(self) -> Partida:
        return partida_from_wire(self.values)

    @property
    def as_priced(self) -> Partida:
        """The line as the engine gave it, with the cost of its price."""
        line = partida_from_wire(self.computed)
        return replace(line, rate=line.rate and replace(line.rate, coste=self.computed["costeVersion"]))

    @property
    def coste(self) -> int | None:
        """For one unit. A catalog cost includes the materials, so it does not hold once the client brings them."""
        is_supplied = self.edits.get("aportaCliente", self.computed["aportaCliente"])
        return self.edits.get("coste", None if is_supplied else self.computed["coste"])
