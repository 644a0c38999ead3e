import io
import json
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command

from tests.call.caller import WHOLE_CALL


@pytest.fixture
def call(firm, vocabulary, monkeypatch):
    def run(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        out = io.StringIO()
        call_command("call", "--firm=prueba", "--tipo=cocina", *arguments, stdout=out)
        *said, result = out.getvalue().splitlines()
        return said, json.loads(result)

    return run


def test_it_answers_each_line_and_ends_with_the_result(call):
    said, result = call("\r\n".join([*WHOLE_CALL, "suelo de gres", "sí"]), "--m2=12,5")
    assert said[0].startswith("Hola, soy el asistente de inteligencia artificial de Reformas de Prueba.")
    assert len(said) == len(WHOLE_CALL) + 3
    assert result["estado"] == "completed"
    expected = {"m2Suelo": 12.5, "calidad": "premium", "estructural": False, "presupuestoTarget": 20_000_00}
    assert expected.items() <= result["raw"].items()


def quoted(raw, tmp_path):
    (file := tmp_path / "raw.jsonl").write_text(json.dumps(raw))
    out = io.StringIO()
    with suppress(CommandError, SystemExit):
        call_command("quote", str(file), "--firm=prueba", stdout=out)
    return json.loads(out.getvalue())


def test_its_result_is_priced_as_the_job_that_was_read_back(call, tmp_path):
    _, result = call("sí, acepto\nno, es el baño, de 5 metros\nsí\nmedia, y añade una mampara\n", "--m2=12")
    jobs = quoted(result["raw"], tmp_path)["preferencias"]["actuaciones"]
    assert {job["key"]: job["cantidad"] for job in jobs} == {"reforma_bano": 5, "mampara": 1}


@pytest.mark.parametrize(
    ("param", "value"),
    [
        ("actuaciones", None),
        ("actuaciones", {"key": "ventanas", "cantidad": -3}),
        ("estancias", {"id": "cocina", "m2": 10**9}),
        ("estancias", {"id": "cocina", "m2": "mucho"}),
        ("materialSelections.techo", {"material": "gres", "estancias": []}),
    ],
)
def test_a_change_that_no_call_could_have_made_is_refused(firm, vocabulary, tmp_path, param, value):
    form, change = {"tipoReforma": "cocina"}, {"op": "set", "param": param, "value": value, "source": None}
    assert "llamada" in quoted(form | {"llamada": {"formulario": form, "cambios": [change]}}, tmp_path)["error"]


@pytest.mark.parametrize(
    ("typed", "estado", "calidad"),
    [
        ("", "consent_revoked", None),
        ("\npremium\n", "consent_revoked", None),
        ("sí\nsí\npremium\n", "partial", "premium"),
        ("sí\nsí\npremium\ndeja de grabar\n", "consent_revoked", None),
    ],
)
def test_the_end_of_input_is_hanging_up(call, typed, estado, calidad):
    _, result = call(typed, "--m2=12")
    assert (result["estado"], result["raw"]["calidad"]) == (estado, calidad)


@pytest.mark.parametrize("m2", ["mucho", "0", "5000", "nan"])
def test_a_bad_area_is_refused_by_name(call, m2):
    with pytest.raises(CommandError, match="--m2"):
        call("", f"--m2={m2}")
