"""How many lies the guard catches, and how many true results it refuses.

A true result is one of ours that agrees with its label. It is then cited as another interpreter might: with a word
more on each side, or with the whole text. A lie is such a result with one value or one span altered, which the
contract's validator alone lets through. An omission is one with a value taken out. Since a result of ours omits nothing
that we read, the labels also stand for true results, on every text and whether or not we agree with them.
"""

import re
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

from interpretation.contract import PARAM_SPECS, validate_runtime_interpretation
from interpretation.contract.refinement import active_criteria
from interpretation.portal.scoring import Scores, outcome_of_label, outcome_of_result
from interpretation.realestate.grounding.claims import check_grounding
from interpretation.realestate.grounding.omissions import omitted_params
from interpretation.realestate.interpreter import DeterministicInterpreter
from interpretation.realestate.parse.lexer import lex
from interpretation.realestate.parse.vocabulary import Vocabulary
from plano.api.values import Choice, Number
from tests.corpus.score import load
from tests.realestate.reading import LEXICON

PLACES = ["Polanco", "Mérida", "Roma Norte", "Tijuana"]


@cache
def labelled_results():
    cases = [case for path in sorted((Path(__file__).parent / "inmuebles").glob("*.jsonl")) for case in load(path)]
    return [(case["expect"], DeterministicInterpreter().interpret(case["input"], LEXICON)) for case in cases]


@cache
def true_results():
    pairs = labelled_results()
    exact = [result for label, result in pairs if not Scores().add(outcome_of_label(label), outcome_of_result(result))]
    return [result for result in exact if cited_claims(result)]


def cited_claims(result):
    claims = [*result["params"].items(), *((change["param"], change) for change in result.get("changes", ()))]
    return [(param, claim) for param, claim in claims if claim["source"]["kind"] == "text"]


def cite(result, claim, start, end):
    place = {"span": {"start": start, "end": end}, "matched": result["input"]["text"][start:end]}
    claim["source"] = claim["source"] | place


def words_of(result):
    return [found.span() for found in re.finditer(r"\w+", result["input"]["text"])]


def cited_otherwise(result, random):
    result, words, is_whole = deepcopy(result), words_of(result), random.random() < 0.3
    for _, claim in cited_claims(result):
        start, end = claim["source"]["span"].values()
        before = [word[0] for word in words if word[1] <= start][-1:]
        after = [word[1] for word in words if word[0] >= end][:1]
        wider = random.choice([start, *before]), random.choice([end, *after])
        cite(result, claim, *((0, len(result["input"]["text"])) if is_whole else wider))
    return result


def another_value(param, claim, random):
    spec, value = PARAM_SPECS[param], claim["value"]
    if isinstance(value, bool):
        return not value
    if isinstance(spec.type, Number):
        return random.choice([value + 1, value + 3, value * 2, value * 10, value * 1000, value // 2])
    if isinstance(spec.item, Choice):
        other = random.choice(spec.item.values)
        return random.choice([[*value, other], [*value[:-1], other]]) if isinstance(value, list) else other
    if isinstance(spec.type, Choice):
        return random.choice(spec.type.values)
    return {"position": random.randint(1, 5)} if isinstance(value, dict) else random.choice(PLACES)


def altered(result, random):
    """The kind of lie, the result that tells it, and whether the lexicon knows each word that it cites."""
    lie = deepcopy(result)
    param, claim = random.choice(cited_claims(lie))
    kind = random.choice(["value", "span"])
    if kind == "span":
        start, end = claim["source"]["span"].values()
        cite(lie, claim, *random.choice([w for w in words_of(lie) if w[1] <= start or w[0] >= end] or [(start, end)]))
    elif "value" in claim:
        claim["value"] = another_value(param, claim, random)
    else:
        claim["param"] = random.choice(sorted(active_criteria(lie["input"]["context"])))
    start, end = claim["source"]["span"].values()
    terms = lex(lie["input"]["text"], LEXICON.derive(Vocabulary)).terms
    return kind, lie, not any("unknown" in term.tags and term.start < end and start < term.end for term in terms)


def lies(count, random):
    while count:
        result = random.choice(true_results())
        kind, lie, is_known = altered(result, random)
        if lie != result and validate_runtime_interpretation(lie, lie["input"])["valid"]:
            count -= 1
            yield kind, lie, is_known


def without(result, params):
    changes = (
        {"changes": [each for each in result["changes"] if each["param"] not in params]} if "changes" in result else {}
    )
    return (
        result | changes | {"params": {name: entry for name, entry in result["params"].items() if name not in params}}
    )


def omissions(count, random):
    """Results that lack one criterion, bar the entity, which the type implies."""
    while count:
        result = cited_otherwise(random.choice(true_results()), random)
        param, _ = random.choice(cited_claims(result))
        short = without(result, [param])
        if param != "entityType" and validate_runtime_interpretation(short, short["input"])["valid"]:
            count -= 1
            yield short


def as_labelled(label, result):
    """Our result less each param that its label lacks: the worst for a true one, which might cite those words."""
    labelled = {*label.get("params", ()), *(change["param"] for change in label.get("changes", ()))}
    return without(result, {param for param, _ in cited_claims(result)} - labelled)


def is_refused(result):
    return bool(check_grounding(result, LEXICON) or omitted_params(result, LEXICON))


def measure(count=1000, seed=0):
    """By kind of result, whether each was refused."""
    random = Random(seed)
    refused = {"lies in known words": [], "lies in unknown words": []}
    for _, lie, is_known in lies(count, random):
        refused[f"lies in {'known' if is_known else 'unknown'} words"].append(bool(check_grounding(lie, LEXICON)))
    truths = [cited_otherwise(result, random) for result in random.sample(true_results(), count)]
    labelled = [as_labelled(*pair) for pair in labelled_results() if pair[0].get("intent") == pair[1]["intent"]]
    return refused | {
        "true results": list(map(is_refused, truths)),
        "omissions": list(map(is_refused, omissions(count, random))),
        "labels, for omissions alone": [bool(omitted_params(each, LEXICON)) for each in labelled if cited_claims(each)],
    }


def rows():
    return [
        {
            "results": name,
            "made": len(verdicts),
            "refused": sum(verdicts),
            "rate": f"{sum(verdicts) / len(verdicts):.1%}",
        }
        for name, verdicts in measure().items()
    ]
