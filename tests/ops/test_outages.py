"""A full disk, a bucket that refuses, a backup that is killed and a restore that lacks the last days."""

import stat
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from PIL import Image

from plano.lib import whole_file
from plano.ops.sequences import issue_ids_after, last_ids
from plano.ops.throttling import tallies
from plano.ops.throttling.rates import DEFAULT_RATES, parse_rate
from tests.cast import submit
from tests.installation import LEADS, ROOT, SUBMISSION
from tests.offers.sent import send
from tests.servers import HOST
from voice.leads.intake import replace_photos
from voice.leads.models import Lead
from voice.offers import numbering


@contextmanager
def full_database():
    def refuse_writes(execute, sql, *args):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *args)

    with connection.execute_wrapper(refuse_writes):
        yield


def test_health_fails_on_a_disk_that_is_full_or_cannot_be_written(db, client, settings, monkeypatch, tmp_path):
    assert client.get("/salud/").status_code == 200
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=2**20))
    answer = client.get("/salud/")
    assert (answer.status_code, "disco" in answer.text) == (503, True)
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=2**30))
    settings.DATA_DIR = tmp_path / "desmontada"
    answer = client.get("/salud/")
    assert (answer.status_code, "No se puede escribir" in answer.text) == (503, True)


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite's disk is the data folder's")
def test_health_fails_on_a_database_server_that_takes_no_writes(db, client):
    with full_database():
        assert client.get("/salud/").status_code == 503


def test_with_no_room_to_write_pages_are_still_read_and_still_throttled(lead, panel, client, settings):
    version = send(lead)
    settings.THROTTLE_RATES = {name: parse_rate(rate) for name, rate in (DEFAULT_RATES | {"public": "4/m"}).items()}
    tallies.forget_shares()
    members = ["/panel/", f"/panel/solicitudes/{lead.pk}/", "/panel/precios/"]
    customers = ["/r/prueba/", f"/solicitud/{lead.token}/", f"/presupuesto/{version.token}/", "/panel/entrar/"]
    with full_database():
        assert [panel.get(path, follow=True).status_code for path in members] == [200] * 3
        assert [client.get(path).status_code for path in [*customers, "/r/prueba/"]] == [200] * 4 + [429]
        refused = client.post(LEADS, SUBMISSION, "application/json")
    tallies.forget_shares()
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (503, "unavailable")


@pytest.fixture
def bucket(settings, monkeypatch):
    """A stand-in for another maker's S3, which answers `status` to everything unless that is 200."""
    store = SimpleNamespace(status=200, uploads=[])

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.command == "PUT":
                store.uploads.append((self.headers, body))
            self.send_response(404 if (store.status, self.command) == (200, "HEAD") else store.status)
            self.send_header("Content-Length", "0")
            self.end_headers()

        do_HEAD = do_PUT = do_DELETE = answer

        def log_message(self, *args):
            pass

    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    with ThreadingHTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = {
            "bucket_name": "plano",
            "endpoint_url": f"http://{HOST}:{server.server_port}",
            "file_overwrite": False,
        }
        options |= {"access_key": "prueba", "secret_key": "prueba", "region_name": "us-east-1"}
        settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "plano.lib.bucket.Bucket", "OPTIONS": options}}
        yield store
        server.shutdown()


def photo():
    Image.new("RGB", (64, 48), "teal").save(content := BytesIO(), "JPEG")
    return SimpleUploadedFile("foto.jpg", content.getvalue())


@pytest.mark.parametrize("status", [403, 503])
def test_a_bucket_that_refuses_costs_the_photos_and_not_the_lead(firm, vocabulary, panel, client, bucket, status):
    bucket.status = status
    lead = submit(firm, photos=[b"foto"])
    assert (Lead.objects.get().quote.total > 0, lead.photos.count()) == (True, 0)
    assert DBTaskResult.objects.filter(task_path="plano.lib.files.discard").exists()
    thanks, page = f"/solicitud/{lead.token}/", f"/panel/solicitudes/{lead.pk}/"
    assert "No hemos podido guardar tus fotos" in client.get(thanks).text
    assert "no se pudieron guardar" in panel.get(page).text
    assert "Seguimos sin poder" in client.post(thanks, {"photos": photo()}, follow=True).text
    assert client.post(f"/api/v1/leads/{lead.token}/photos/", {"fotos": photo()}).status_code == 503

    bucket.status = 200
    again = client.post(thanks, {"photos": photo()}, follow=True).text
    assert ("Ya tenemos tus fotos" in again, "No hemos podido" in again, lead.photos.count()) == (True, False, 1)
    assert "no se pudieron guardar" not in panel.get(page).text


def test_a_correction_that_cannot_store_its_photos_keeps_the_earlier_ones(firm, vocabulary, bucket):
    lead = submit(firm, photos=[b"foto"])
    earlier, bucket.status = lead.photos.get(), 403
    assert not replace_photos(lead, [b"otra"])
    assert (lead.photos.get(), Lead.objects.get().photos_failed) == (earlier, True)


def test_another_makers_store_is_sent_no_checksum_that_it_did_not_require(firm, vocabulary, bucket):
    submit(firm, photos=[b"foto"])
    ((headers, body),) = bucket.uploads
    assert (body, [name for name in headers if "checksum" in name.lower()]) == (b"foto", [])


@pytest.mark.parametrize("network_disk", [False, True])
def test_a_file_appears_only_once_it_is_whole(tmp_path, monkeypatch, network_disk):
    if network_disk:
        monkeypatch.setattr(whole_file, "_nameless_in", lambda folder: None)
    with whole_file.whole_file(path := tmp_path / "copia.zip") as output:
        output.write(b"datos")
        assert list(tmp_path.iterdir()) == []
    assert (list(tmp_path.iterdir()), path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == ([path], b"datos", 0o600)


def test_a_backup_that_is_killed_leaves_nothing(tmp_path):
    script = """if True:
        import os, pathlib, sys
        from plano.lib.whole_file import whole_file
        with whole_file(pathlib.Path(sys.argv[1])) as output:
            output.write(bytes(2**20))
            os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "copia.zip"], cwd=ROOT).returncode == -9
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("days_ago", "following"), [(0, "0102"), (29, "0302"), (900, "1832")])
def test_the_older_the_backup_the_more_numbers_are_skipped(firm, lead, monkeypatch, days_ago, following):
    year = int(send(lead).number[:4])
    now = timezone.now().replace(year=year, month=1, day=1, hour=12) + timedelta(days=182)
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert numbering.skip_numbers_since(firm, now - timedelta(days=days_ago)) == f"{year}-{following}"
    assert send(submit(firm)).number == f"{year}-{following}"


def test_ids_go_on_from_the_last_that_was_issued_and_never_back(firm):
    last = last_ids([Lead])["leads.Lead"] + 40
    issue_ids_after(Lead, last)
    issue_ids_after(Lead, last - 1)
    assert last_ids([Lead]) == {"leads.Lead": last}
    assert Lead.objects.create(firm=firm, name="Cliente de Prueba", tipo_reforma="cocina").pk == last + 1
