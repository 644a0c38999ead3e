import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.installation import LEADS


def test_far_too_many_files_are_refused_by_name(firm, client):
    refused = client.post("/r/prueba/", {"photos": [SimpleUploadedFile("f", b"x") for _ in range(200)]})
    assert (refused.status_code, "demasiados archivos" in refused.text) == (400, True)


def test_a_body_of_undeclared_length_is_refused_and_not_taken_for_empty(client):
    assert client.post(LEADS, {}, "application/json", HTTP_TRANSFER_ENCODING="chunked").status_code == 411


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [("/panel/vocabulario/archivo/", 3), ("/panel/precios/importar/", 20), ("/panel/empresa/", 25)],
)
def test_a_file_far_past_its_pages_limit_is_refused_unread(panel, path, megabytes):
    for headers, is_page in (({}, True), ({"HX-Request": "true"}, False)):
        answer = panel.post(path, {}, headers=headers, CONTENT_LENGTH=str(100 * 2**20))
        assert (answer.status_code, "<main" in answer.text) == (413, is_page)
        assert f"pasa de {megabytes} MB" in answer.text
