"""A result as the rules see it.

A verdict lists every fault, so the rules also run on a result whose shape is faulty somewhere. Each declares the
parts that it reads and is skipped if one of them is malformed; `claims` and `items` leave out malformed elements.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from interpretation.contract.actions import ACTION_TYPES, Action
from interpretation.contract.params import PARAM_SPECS
from plano.api.faults import Fault
from plano.api.json_values import Json

CONTEXT = "input.context"
SELECTIONS = "input.controlSelections"


class Claim(NamedTuple):
    """A param or a change: a value and where it is said to come from.

    A param's `op` is `set`. Grounding also makes a claim of each reading of an ambiguity, with the `op` `option`.
    """

    path: str
    op: str
    param: str
    value: Any
    source: Json

    def overlaps(self, start: int, end: int) -> bool:
        span = self.source.get("span")
        return span is not None and span["start"] < end and start < span["end"]

    @property
    def is_change(self) -> bool:
        return self.path.startswith("changes")


class Review:
    def __init__(self, result: Json, shape_faults: list[Fault], lexicon_version: str | None) -> None:
        self.result, self.lexicon_version = result, lexicon_version
        # A key too many harms nothing beside it.
        self._malformed: set[str] = set()
        self._holding_malformed: set[str] = set()
        for each in shape_faults:
            if each["code"] != "unknown_key":
                self._malformed.add(each["path"])
                self._holding_malformed.update(_lineage(each["path"]))
        self.claims = self._param_claims()
        self.param_values = {claim.param: claim.value for claim in self.claims}
        for path, change in self.items("changes"):
            self.claims.append(Claim(path, change["op"], change["param"], change.get("value"), change["source"]))
        self.subjects = set(result)
        """The result's keys, the params that it claims and the kinds of their sources."""
        for claim in self.claims:
            self.subjects.add(claim.param)
            self.subjects.add(claim.source["kind"])

    def is_sound(self, *paths: str) -> bool:
        return not self._malformed or all(
            path not in self._holding_malformed and self._malformed.isdisjoint(_lineage(path)) for path in paths
        )

    def items(self, key: str) -> list[tuple[str, Json]]:
        """The well-formed elements of one of the result's lists, each with its path."""
        if key not in self.result or key in self._malformed:
            return []
        located = enumerate(self.result[key])
        return [(path, item) for index, item in located if (path := f"{key}[{index}]") not in self._holding_malformed]

    def _param_claims(self) -> list[Claim]:
        if "params" in self._malformed:
            return []
        return [
            Claim(path, "set", name, entry["value"], entry["source"])
            for name, entry in self.result["params"].items()
            if name in PARAM_SPECS and (path := f"params.{name}") not in self._holding_malformed
        ]

    def options(self) -> list[tuple[str, Json]]:
        """The readings that the ambiguities offer, each with its path."""
        if "ambiguities" not in self.result:
            return []
        return [
            (f"{path}.options[{index}]", option)
            for path, ambiguity in self.items("ambiguities")
            for index, option in enumerate(ambiguity["options"])
        ]

    @property
    def status(self) -> str:
        return self.result["status"]

    @property
    def intent(self) -> str | None:
        return self.result["intent"]

    @property
    def context(self) -> Json:
        return self.result["input"]["context"]

    @property
    def selections(self) -> list[Json]:
        return self.result["input"].get("controlSelections", [])

    @property
    def declared_action(self) -> Action | None:
        return ACTION_TYPES.get(self.result.get("capability", {}).get("actionType"))

    @property
    def proposed_action(self) -> Action | None:
        proposal = self.result["proposedAction"]
        return ACTION_TYPES[proposal["type"]] if proposal else None


Check = Callable[[Review], Iterable[Fault]]


class Rule(NamedTuple):
    check: Check
    reads: tuple[str, ...]
    subject: str | None
    """One of `Review.subjects`, without which it has nothing to find."""


def rule(*reads: str, about: str | None = None) -> Callable[[Check], Rule]:
    return lambda check: Rule(check, reads, about)


def _lineage(path: str) -> list[str]:
    """The paths that enclose a path: `changes[0].op` lies within `changes` and `changes[0]`."""
    return [path[: step.start()] for step in re.finditer(r"[.\[]|$", path)]
