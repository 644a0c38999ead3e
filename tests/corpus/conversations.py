"""Plays conversations as a portal would, and counts the turns after which the criteria are right.

    python -m tests.corpus.conversations FILE

Each line is `{"id", "turns": [...]}`. A turn has its `text` and the `criteria` that should be active afterwards. It may
have `answers`, the value that the person would give each param if asked, `intent`, the one that they would choose, and
`saved`, true once the search is a saved one. A mistake carries over into the next turn, as it would on a portal.
"""

import sys
from pathlib import Path

from interpretation.contract import CRITERIA_PARAMS, PARAM_SPECS, resolve_refined_criteria
from interpretation.realestate.interpreter import DeterministicInterpreter
from interpretation.text.folding import fold
from tests.corpus.score import load
from tests.realestate.reading import LEXICON

MOST_QUESTIONS = 4


def served(turn, criteria):
    """The result once every question that the person can answer has been."""
    context = {"surface": "conversation", "conversationId": "c1", "visibleResults": {"count": 8 if criteria else 0}}
    if criteria:
        kind = {"kind": "saved", "requirementId": "r1"} if turn.get("saved") else {"kind": "temporary"}
        context["activeSearch"] = kind | {"criteria": criteria}
    given, intent, answers = (
        {"text": turn["text"], "locale": "es-MX", "context": context},
        None,
        turn.get("answers", {}),
    )
    for _ in range(MOST_QUESTIONS):
        result = DeterministicInterpreter().interpret(given, LEXICON, intent)
        options = [option for doubt in result.get("ambiguities", ()) for option in doubt["options"]]
        asked = {each["param"] for each in [*result.get("missing", ()), *options]} & answers.keys()
        if turn.get("intent") in result.get("intentOptions", ()):
            intent = turn["intent"]
        elif asked:
            chosen = asked | {each["param"] for each in given.get("controlSelections", ())}
            given = given | {"controlSelections": [selection(param, answers[param]) for param in sorted(chosen)]}
        else:
            break
    return result


def selection(param, value):
    return {"selectionId": param, "control": PARAM_SPECS[param].control, "param": param, "value": value}


def criteria_after(result, criteria):
    if result["status"] == "recognized" and result["intent"] == "discover.search":
        return {name: entry["value"] for name, entry in result["params"].items() if name in CRITERIA_PARAMS}
    is_refined = result["status"] == "recognized" and result["intent"] == "discover.refine"
    return resolve_refined_criteria(result) if is_refined else criteria


def comparable(criteria):
    """Blind to case, accents, the order of a list, and an `entityType` of `property`, which the rest implies."""
    plain = {name: sorted(map(str, value)) if isinstance(value, list) else value for name, value in criteria.items()}
    return {
        name: fold(value) if isinstance(value, str) else value
        for name, value in plain.items()
        if value not in ([], "property")
    }


def score(conversations):
    """The figures, and each turn that brought a new mistake."""
    turns = right_turns = right_ends = 0
    misses = []
    for conversation in conversations:
        criteria, wrong = {}, {}
        for turn in conversation["turns"]:
            criteria = criteria_after(served(turn, criteria), criteria)
            found, wanted = comparable(criteria), comparable(turn["criteria"])
            pairs = {name: (wanted.get(name), found.get(name)) for name in wanted | found}
            earlier, wrong = wrong, {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
            if new := {name: pair for name, pair in wrong.items() if earlier.get(name) != pair}:
                misses.append(f"{conversation['id']} {turn['text']!r}: (wanted, found) {new}")
            turns, right_turns = turns + 1, right_turns + (not wrong)
        right_ends += not wrong
    figures = {"conversations": len(conversations), "turns": turns}
    return figures | {"right turns": right_turns / turns, "right ends": right_ends / len(conversations)}, misses


def rows():
    paths = sorted((Path(__file__).parent / "conversaciones").glob("*.jsonl"))
    return [{"set": path.stem, **score(load(path))[0]} for path in paths]


if __name__ == "__main__":
    figures, misses = score(load(Path(sys.argv[1])))
    print(*misses, figures, sep="\n")
