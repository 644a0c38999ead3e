import json
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import call_command

from tests.contract.samples import SAMPLES, edited
from tests.portal.interpreters import asking


@pytest.fixture
def run(db, tmp_path):
    """The exit status and the answers of a command given these lines."""

    def run(command, lines, *options):
        file, output, status = tmp_path / "lines.jsonl", StringIO(), 0
        file.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines), "utf-8")
        try:
            call_command(command, str(file), *options, stdout=output)
        except SystemExit as exit:
            status = exit.code
        return status, [json.loads(line) for line in output.getvalue().splitlines()]

    return run


def test_a_bad_line_is_named_and_the_others_still_run(run, lexicon):
    status, answers = run("interpret", [asking("casa"), asking("a" * 2001), "{", asking("")])
    assert status == 1
    assert [answer.get("status") for answer in answers] == ["recognized", None, None, "unrecognized"]
    assert answers[1] == {"error": "text: No puede tener más de 2000 caracteres."}
    assert "JSON" in answers[2]["error"]


def test_an_invalid_result_is_an_answer_and_no_failure(run):
    deep = '{"result":' + "[" * 5000 + "]" * 5000 + "}"
    status, answers = run("validate", [{"result": SAMPLES["help"]}, {"result": None}, '{"result": NaN}', deep])
    assert status == 0
    assert [[error["code"] for error in answer["errors"]] for answer in answers] == [
        [],
        ["null"],
        ["invalid_type"],
        ["too_deep"],
    ]


def test_grounding_with_an_empty_lexicon_vouches_for_nothing(run):
    status, [answer] = run("validate", [{"result": SAMPLES["search"]}], "--grounding")
    assert status == 1
    assert "plano setup" in answer["error"]


def test_a_line_that_holds_no_result_is_an_error(run):
    assert run("validate", [{"expectedInput": {}}]) == (1, [{"error": "result: Falta este campo."}])


def test_runtime_and_grounding_are_options(run, lexicon):
    result = edited("search", {"params.bedrooms.value": 5})
    lines = [{"result": result}, {"result": result, "expectedInput": result["input"]}]
    assert [answer["valid"] for answer in run("validate", lines)[1]] == [True, True]
    assert [answer["valid"] for answer in run("validate", lines, "--runtime")[1]] == [False, True]
    assert [answer["valid"] for answer in run("validate", lines, "--grounding")[1]] == [False, False]


def test_the_output_is_utf8_whatever_the_terminal(db, tmp_path, monkeypatch):
    file, terminal = tmp_path / "lines.jsonl", TextIOWrapper(BytesIO(), encoding="ascii")
    file.write_text(json.dumps({"result": {"año": 1}}))
    monkeypatch.setattr("sys.stdout", terminal)
    call_command("validate", str(file))
    assert '"path": "año"'.encode() in terminal.buffer.getvalue()
