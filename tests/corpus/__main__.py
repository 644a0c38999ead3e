"""The accuracy tables: `python -m tests.corpus`. Every text goes through the real commands, on a fresh install."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.corpus import calls, conversations, guard, numbers, score_jobs
from tests.corpus.score import KINDS, load, score

CORPUS = Path(__file__).parent
COMMANDS = {"reformas": "quote"}


def manage(command, data_dir, lines=(), arguments=()):
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    finished = subprocess.run(
        [sys.executable, CORPUS.parents[1] / "manage.py", command, *arguments],
        input="".join(json.dumps(line) + "\n" for line in lines).encode(),
        stdout=subprocess.PIPE,
        env=environment | {"PLANO_DATA_DIR": data_dir, "DJANGO_SETTINGS_MODULE": "plano.settings"},
        check=True,
    )
    return finished.stdout.splitlines()


def print_table(title, rows):
    print(f"\n## {title}\n")
    for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")


def corpus_rows(kind, data_dir):
    sets = {path.stem: load(path) for path in sorted((CORPUS / kind).glob("*.jsonl"))}
    inputs = [case[KINDS[kind][0]] for cases in sets.values() for case in cases]
    results = map(json.loads, manage(COMMANDS[kind], data_dir, inputs))
    return [
        {"set": name, "texts": len(cases), **score(kind, cases, [next(results) for _ in cases])}
        for name, cases in sets.items()
    ]


def job_rows(folder, data_dir):
    sets = {path.stem: load(path) for path in sorted((CORPUS / folder).glob("*.jsonl"))}
    results = map(json.loads, manage("quote", data_dir, [case["raw"] for cases in sets.values() for case in cases]))
    return [
        {"set": name, "texts": len(cases), **score_jobs.score(cases, [next(results) for _ in cases])}
        for name, cases in sets.items()
    ]


def property_rows(data_dir):
    for path in sorted((CORPUS / "inmuebles").glob("*.jsonl")):
        report = json.loads(b"".join(manage("evaluate", data_dir, arguments=[path])))
        figures = {name: report[name] for name in ("precision", "recall", "f1", "exact", "intent")}
        yield {"set": path.stem, "texts": report["cases"], **figures}


def other_topic_rows(data_dir):
    texts = (CORPUS / "other-topics.txt").read_text("utf-8").splitlines()
    inputs = [{"text": text, "locale": "es-MX", "context": {"surface": "wall"}} for text in texts]
    results = map(json.loads, manage("interpret", data_dir, inputs))
    taken = {"interpret: recognized": sum(result["status"] == "recognized" for result in results)}
    for kind in ("cocina", "integral"):
        quotes = manage("quote", data_dir, [{"tipoReforma": kind, "tasteText": text} for text in texts])
        taken[f"quote, {kind}: priced"] = sum(prices_something(json.loads(line)["preferencias"]) for line in quotes)
    return [
        {"reader": reader, "texts": len(texts), "taken": count, "rate": f"{count / len(texts):.1%}"}
        for reader, count in taken.items()
    ]


def prices_something(preferences):
    """Beyond the whole renovation that the form declares, which rests on no words."""
    said = any(proof["campo"] == "actuaciones" for proof in preferences["evidencias"])
    return said or any(preferences[key] for key in ("elementos", "materialSelections", "estructural"))


def number_rows():
    paths = [path for path in (numbers.AMOUNTS, *numbers.OUTSIDE_SETS.values()) if path.exists()]
    return [{"set": path.stem, "cases": len(load(path)), "right": numbers.count_right(path)} for path in paths]


def main():
    print("The corpora are model-written and model-labelled, and the readers have since been mended on them.")
    with tempfile.TemporaryDirectory(prefix="plano-eval-") as data_dir:
        manage("setup", data_dir)
        for folder in "encargos", "notas":
            print_table(folder, job_rows(folder, data_dir))
        for kind in COMMANDS:
            print_table(kind, corpus_rows(kind, data_dir))
        print_table("inmuebles", list(property_rows(data_dir)))
        print_table("other topics (at most 0.5% should be taken)", other_topic_rows(data_dir))
    print_table("whole calls", calls.rows())
    print_table("conversations", conversations.rows())
    print_table("the guard", guard.rows())
    print_table("quantities", number_rows())


if __name__ == "__main__":
    main()
