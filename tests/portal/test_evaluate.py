import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from interpretation.portal import services
from tests.portal.interpreters import asking


@pytest.fixture
def evaluate(lexicon, tmp_path, settings):
    settings.PLANO_INTERPRETER_TIMEOUT = 120

    def evaluate(lines, *options):
        file, output, status = tmp_path / "corpus.jsonl", StringIO(), 0
        file.write_text("\n".join(map(json.dumps, lines)))
        try:
            call_command("evaluate", str(file), *options, stdout=output)
        except SystemExit as exit:
            status = exit.code
        return status, json.loads(output.getvalue())

    return evaluate


def reference(text):
    return services.interpret(asking(text)) | {"interpreter": {"kind": "reference", "id": "corpus", "version": "1"}}


def test_an_interpreter_answers_for_its_own_results_unless_the_served_ones_are_scored(evaluate, settings):
    label = {"input": asking("llévame al muro"), "expect": {"status": "recognized", "intent": "system.help"}}
    corpus = [reference("casa de 2 recámaras"), reference("casa o depa"), label]
    settings.PLANO_INTERPRETER = "tests.portal.interpreters.Lying"
    status, report = evaluate(corpus)
    assert (status, report["cases"], report["exact"], report["refused"]) == (0, 3, 0.3333, {"not_grounded": 1})
    assert (report["byParam"]["bedrooms"]["f1"], report["byParam"]["propertyType"]["f1"], report["f1"]) == (
        0,
        1,
        0.8333,
    )
    assert {name: row["recall"] for name, row in report["byIntent"].items()} == {
        "discover.search": 1,
        "nav.wall": None,
        "system.help": 0,
    }
    assert [(miss["line"], miss["missed"], miss["extra"]) for miss in report["misses"]] == [
        (1, ["param bedrooms = 2"], ["param bedrooms = 5"]),
        (3, ["intent system.help"], ["intent nav.wall"]),
    ]
    assert evaluate(corpus, "--served")[1]["f1"] == 1


def test_a_line_that_is_no_reference_is_named_and_the_others_are_scored(evaluate):
    mislabelled = {"input": asking("casa"), "expect": {"status": "recognized", "params": {"bedrooms": "2"}}}
    status, report = evaluate([services.interpret(asking("casa")), reference("casa"), mislabelled, []])
    assert (status, report["cases"], [error["line"] for error in report["errors"]]) == (1, 1, [1, 3, 4])
    with pytest.raises(CommandError, match="ninguna referencia"):
        evaluate([])
