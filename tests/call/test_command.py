import io
import json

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
    said, result = call("\r\n".join([*WHOLE_CALL, "suelo de gres"]), "--m2=12,5")
    assert said[0].startswith("Hola, soy el asistente de inteligencia artificial de Reformas de Prueba.")
    assert len(said) == len(WHOLE_CALL) + 2
    assert result["estado"] == "completed"
    expected = {"m2Suelo": 12.5, "calidad": "premium", "estructural": False, "presupuestoTarget": 20_000_00}
    assert expected.items() <= result["raw"].items()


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
