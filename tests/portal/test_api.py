import json

import pytest
from django.http import Http404
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

from interpretation.contract.result_serializers import InterpretationResultSerializer
from interpretation.lexicon.entries import Domain
from interpretation.lexicon.models import LexiconEntry
from interpretation.lexicon.store import current_lexicon
from interpretation.portal import urls
from plano.api.schema import json_schema, spelled_out
from plano.api.views import ApiView
from tests.contract.samples import SAMPLES, edited
from tests.portal.interpreters import SECRET_TEXT, asking

INTERPRET, VALIDATE, RESOLVE = (f"/api/v1/{name}/" for name in ("interpret", "validate", "resolve"))
OPENAPI = SchemaGenerator(patterns=urls.urlpatterns).get_schema(public=True)


def post(client, path, body, content_type="application/json", **headers):
    """The status and the JSON of an answer, which must be one that the API describes."""
    response = client.post(path, body if isinstance(body, bytes) else json.dumps(body), content_type, headers=headers)
    described = OPENAPI["paths"][path]["post"]["responses"][str(response.status_code)]["content"]
    schema = described[response["Content-Type"]]["schema"] | {"components": OPENAPI["components"]}
    Draft202012Validator(schema).validate(response.json())
    return response.status_code, response.json()


def faults(answer):
    status, body = answer
    return status, [f"{error['code']} at {error['path']}" for error in body["errors"]]


def test_a_search_is_refined_and_resolved(portal, lexicon):
    _, search = post(portal, INTERPRET, asking("depa en renta en la Narvarte, 2 recs"))
    criteria = {name: entry["value"] for name, entry in search["params"].items()}
    assert (criteria["locationQuery"], criteria["bedrooms"]) == ("Narvarte", 2)
    active = {"kind": "temporary", "criteria": criteria}
    _, refinement = post(portal, INTERPRET, asking("mejor de 3 recámaras", activeSearch=active))
    assert post(portal, RESOLVE, {"result": refinement}) == (200, {"criteria": criteria | {"bedrooms": 3}})


@pytest.mark.parametrize("text", ["", "  ", "\0", "\ud83c", "🏡" * 2000])
def test_a_text_with_nothing_to_read_comes_back_whole_and_unrecognized(portal, lexicon, text):
    status, result = post(portal, INTERPRET, asking(text))
    assert (status, result["status"], result["input"]["text"]) == (200, "unrecognized", text)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (asking("a" * 2001), "too_long at text"),
        (asking("casa") | {"locale": "es-ES"}, "invalid_choice at locale"),
        (asking("casa", user="ana"), "unknown_key at context.user"),
        (asking("casa", visibleResults={"count": float("nan")}), "invalid_type at context.visibleResults.count"),
        ([], "invalid_type at "),
        (None, "null at "),
        (b"{", "invalid_json at "),
        ('{"text": "baño"}'.encode("cp1252"), "invalid_json at "),
        (b"[" * 5000 + b"]" * 5000, "too_deep at "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_input_is_the_callers_error(portal, body, expected):
    assert faults(post(portal, INTERPRET, body)) == (400, [expected])


@pytest.mark.parametrize("path", [INTERPRET, VALIDATE, RESOLVE])
def test_every_refusal_has_the_same_shape(client, portal, settings, path):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    assert faults(post(client, path, {})) == (401, ["not_authenticated at "])
    assert faults(post(client, path, {}, Authorization="Bearer plano_ñ")) == (401, ["authentication_failed at "])
    assert faults(post(portal, path, b"a=1", "text/plain")) == (415, ["unsupported_media_type at "])
    assert faults(post(portal, path, "a" * 101)) == (413, ["body_too_large at "])
    for body in (b"", None, [], "a", {"\ud83c": 1}):
        assert post(portal, path, body, Accept="text/html")[0] == 400


def test_a_view_that_finds_nothing_answers_in_that_shape_too(rf):
    class Empty(ApiView):
        def get(self, request):
            raise Http404("No Lead matches the given query.")

    response = Empty.as_view()(rf.get("/"))
    assert response.status_code == 404
    assert response.data == {"errors": [{"path": "", "code": "not_found", "message": "No existe."}]}


def test_a_signed_in_browser_is_no_key(admin_client):
    assert post(admin_client, INTERPRET, asking("casa"))[0] == 401


def test_an_empty_lexicon_is_named_instead_of_misreading(portal):
    assert faults(post(portal, INTERPRET, asking("mínimo 5 millones"))) == (503, ["lexicon_empty at "])


def test_the_setting_chooses_the_interpreter(portal, lexicon, settings):
    settings.PLANO_INTERPRETER = "tests.portal.interpreters.Helpful"
    assert post(portal, INTERPRET, asking("casa"))[1]["interpreter"]["kind"] == "model"


def test_a_body_of_no_stated_size_or_too_large_is_refused_as_the_manual_says(portal):
    assert faults(post(portal, INTERPRET, {}, **{"Transfer-Encoding": "chunked"})) == (411, ["length_required at "])
    assert faults(post(portal, INTERPRET, b" " * (2 * 2**20 + 1))) == (413, ["too_large at "])


def test_the_caller_names_the_intent_that_the_person_chose(portal, lexicon):
    asked = asking("vendo mi casa en Puebla y busco depa en Toluca")
    for intent, place in zip(post(portal, INTERPRET, asked)[1]["intentOptions"], ("Puebla", "Toluca"), strict=True):
        result = portal.post(f"{INTERPRET}?intent={intent}", asked, "application/json").json()
        assert (result["intent"], result["params"]["locationQuery"]["value"], result["input"]) == (intent, place, asked)
    for intent, code in (("buscar", "invalid_choice"), ("discover.refine", "active_search_required")):
        answer = portal.post(f"{INTERPRET}?intent={intent}", asked, "application/json")
        assert faults((answer.status_code, answer.json())) == (400, [f"{code} at intent"])


def test_interpreting_reads_the_key_and_the_lexicons_token_and_writes_nothing(
    portal, lexicon, django_assert_max_num_queries
):
    post(portal, INTERPRET, asking("casa"))
    with django_assert_max_num_queries(1) as queries:
        post(portal, INTERPRET, asking(SECRET_TEXT))
    assert all(query["sql"].startswith("SELECT") and "Remedios" not in query["sql"] for query in queries)


def test_an_edit_of_the_lexicon_shows_on_the_next_request(portal, lexicon):
    def version():
        return post(portal, INTERPRET, asking("casa"))[1]["interpreter"]["lexiconVersion"]

    before = version()
    LexiconEntry._base_manager.filter(domain=Domain.INMUEBLE).first().delete()
    assert before != version() == current_lexicon(Domain.INMUEBLE).version


def test_a_portals_call_meets_the_same_guards_as_a_page(portal, lexicon, client):
    answer = portal.post(INTERPRET, asking("casa"), "application/json")
    assert "frame-ancestors 'none'" in answer["Content-Security-Policy"]
    assert (answer["X-Content-Type-Options"], int(answer["Content-Length"])) == ("nosniff", len(answer.content))
    assert portal.post(INTERPRET, headers={"Host": "otro.example.com"}).status_code == 400
    assert portal.post(INTERPRET, b" " * 3 * 2**20, "application/json").status_code == 413
    client.cookies["sessionid"] = "de-un-navegador"
    assert post(client, INTERPRET, asking("casa"))[0] == 401


def test_validation_is_for_run_time_unless_told_otherwise(portal):
    result = SAMPLES["help"]
    assert faults(post(portal, VALIDATE, {"result": result})) == (200, ["expected_input_required at expectedInput"])
    assert post(portal, VALIDATE, {"result": result, "expectedInput": result["input"]})[1]["valid"]
    assert post(portal, VALIDATE, {"result": result, "runtime": False})[1]["valid"]


def test_any_result_gets_a_verdict(portal):
    assert faults(post(portal, VALIDATE, {"result": None, "runtime": False})) == (200, ["null at "])
    assert faults(post(portal, VALIDATE, b'{"result":' + b"[" * 5000 + b"]" * 5000 + b"}")) == (200, ["too_deep at "])


def test_validation_knows_the_current_lexicon(portal, lexicon):
    _, result = post(portal, INTERPRET, asking("casa"))
    assert post(portal, VALIDATE, {"result": result, "runtime": False})[1]["valid"]
    stale = {"result": edited(result, {"interpreter.lexiconVersion": "0"}), "runtime": False}
    assert faults(post(portal, VALIDATE, stale)) == (200, ["lexicon_version_mismatch at interpreter.lexiconVersion"])


def test_grounding_catches_a_value_that_its_words_do_not_say(portal, lexicon):
    body = {"result": edited("search", {"params.bedrooms.value": 5}), "runtime": False}
    assert post(portal, VALIDATE, body)[1]["valid"]
    (error,) = post(portal, VALIDATE, body | {"grounding": True})[1]["errors"]
    assert error["path"].startswith("params.bedrooms")
    assert post(portal, VALIDATE, body | {"grounding": True, "result": SAMPLES["search"]})[1]["valid"]


@pytest.mark.parametrize(
    ("result", "status", "expected"),
    [
        (SAMPLES["search"], 422, "not_a_refinement at result"),
        (edited("refine-saved", {"changes.1.value": "spa"}), 422, "nothing_to_remove at result.changes[1].value"),
        (edited("refine-saved", {"changes.0.value": "3"}), 400, "invalid_type at result.changes[0].value"),
    ],
)
def test_only_a_valid_refinement_is_resolved(portal, result, status, expected):
    assert faults(post(portal, RESOLVE, {"result": result})) == (status, [expected])


def test_the_openapi_and_the_public_json_schema_are_the_serializers(client):
    schema = client.get("/api/v1/result-schema/").json()
    assert schema == json_schema(InterpretationResultSerializer())
    components = json.loads(json.dumps(OPENAPI["components"]["schemas"]).replace("#/components/schemas/", "#/$defs/"))
    assert {name: components[name] for name in schema["$defs"]} == {
        name: spelled_out(definition) for name, definition in schema["$defs"].items()
    }
    assert components["InterpretationResult"]["properties"] == schema["properties"]
