"""Precision and recall of an interpreter's results against references, in all, by intent and by param."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from interpretation.contract.params import CRITERIA_PARAMS
from interpretation.contract.refinement import changes_of
from plano.api.json_values import Json

_ASKED = ("missing", "option")


class Fact(NamedTuple):
    kind: str
    """`param`, a change's `op`, `missing`, an ambiguity's `option`, or `unparsed`."""
    name: str
    value: Any = None

    def __str__(self) -> str:
        return f"{self.kind} {self.name}" + ("" if self.value is None else f" = {self.value}")


@dataclass(frozen=True)
class Outcome:
    """What is compared of a result. Spans are not: two true readings may cite different words."""

    status: str | None = None
    intent: str | None = None
    facts: frozenset[Fact] = frozenset()
    lists_questions: bool = True
    """A short label says that a question is due, and not which."""


def outcome_of_result(result: Json) -> Outcome:
    """What is scored of a result. Params from a control or the context are not: the validator checks those."""
    is_a_refinement = result["intent"] == "discover.refine"
    params = {
        name: entry["value"]
        for name, entry in result["params"].items()
        if entry["source"]["kind"] == "text" and not (is_a_refinement and name in CRITERIA_PARAMS)
    }
    reasons = [each["reason"] for each in result.get("unparsed", ())]
    options = [option for each in result.get("ambiguities", ()) for option in each["options"]]
    asked = {Fact("missing", each["param"]) for each in result.get("missing", ())}
    asked |= {Fact("option", each["param"], _plain(each["value"])) for each in options}
    asked |= {Fact("option", "intent", intent) for intent in result.get("intentOptions", ())}
    facts = _facts(params, changes_of(result) if is_a_refinement else [], reasons)
    return Outcome(result["status"], result["intent"], facts | asked)


def outcome_of_label(label: Json) -> Outcome:
    facts = _facts(label.get("params", {}), label.get("changes", ()), label.get("unparsed", ()))
    return Outcome(label["status"], label.get("intent"), facts, lists_questions=False)


def _facts(params: Json, changes: Iterable[Json], reasons: Iterable[str]) -> frozenset[Fact]:
    return frozenset(
        {Fact("param", name, _plain(value)) for name, value in params.items()}
        | {Fact(change["op"], change["param"], _plain(change.get("value"))) for change in changes}
        | {Fact("unparsed", reason) for reason in reasons}
    )


def _plain(value: Any) -> Any:
    """A value made hashable, and blind to letter case and to the order of a list."""
    if isinstance(value, list):
        return tuple(sorted(map(_plain, value), key=str))
    if isinstance(value, dict):
        return tuple(sorted((key, _plain(item)) for key, item in value.items()))
    return value.casefold() if isinstance(value, str) else value


class Scores:
    def __init__(self) -> None:
        self._cases: Counter[str] = Counter()
        self._facts: Counter[str] = Counter()
        self._by_intent: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_param: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, wanted: Outcome, found: Outcome) -> Json | None:
        """Counts one case, and gives what was missed and what was extra unless it is exact."""
        judged = frozenset(fact for fact in found.facts if _is_judged(fact, wanted))
        for outcome, facts in (("wanted", wanted.facts), ("found", judged), ("right", wanted.facts & judged)):
            self._facts[outcome] += len(facts)
            for fact in facts:
                if fact.kind != "unparsed" and fact.name != "intent":
                    self._by_param[fact.name][outcome] += 1
        is_understood = found.status is not None and wanted.intent == found.intent
        self._by_intent[wanted.intent or str(wanted.status)]["wanted"] += 1
        if found.status:
            self._by_intent[found.intent or found.status].update(found=1, right=_heading(wanted) == _heading(found))
        expected, got = _with_heading(wanted, wanted.facts), _with_heading(found, judged)
        self._cases.update(all=1, exact=expected == got, intent=is_understood, status=wanted.status == found.status)
        if expected == got:
            return None
        return {"missed": sorted(map(str, expected - got)), "extra": sorted(map(str, got - expected))}

    def report(self) -> Json:
        shares = {name: _share(self._cases[name], self._cases["all"]) for name in ("exact", "intent", "status")}
        return {
            "cases": self._cases["all"],
            **_ratios(self._facts),
            **shares,
            "byIntent": _table(self._by_intent),
            "byParam": _table(self._by_param),
        }


def _is_judged(fact: Fact, wanted: Outcome) -> bool:
    """Whether a fact counts as an extra. An interpreter may leave more words unparsed than the reference does."""
    if fact.kind == "unparsed":
        return fact in wanted.facts
    return wanted.lists_questions or fact.kind not in _ASKED


def _heading(outcome: Outcome) -> str | None:
    return outcome.intent or outcome.status


def _with_heading(outcome: Outcome, facts: frozenset[Fact]) -> frozenset[Fact]:
    named = (("status", outcome.status), ("intent", outcome.intent))
    return facts | {Fact(kind, name) for kind, name in named if name}


def _table(rows: dict[str, Counter[str]]) -> Json:
    return {
        name: {"wanted": row["wanted"], "found": row["found"], **_ratios(row)} for name, row in sorted(rows.items())
    }


def _ratios(counts: Counter[str]) -> Json:
    right, wanted, found = counts["right"], counts["wanted"], counts["found"]
    return {"precision": _share(right, found), "recall": _share(right, wanted), "f1": _share(2 * right, wanted + found)}


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
