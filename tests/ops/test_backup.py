import json
import stat
from http.client import HTTPConnection
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from plano.ops.backup import MANIFEST
from tests.installation import LEADS, SUBMISSION, Installation, Visitor
from tests.ops.conftest import submit_with_photo
from tests.servers import s3_client

pytestmark = pytest.mark.whole
PHOTO = "/panel/solicitudes/1/fotos/1/"


def contents(backup):
    """Every row and file. PostgreSQL reorders the keys of JSON, so rows are compared as values."""
    with ZipFile(backup) as archive:
        return {
            name: archive.read(name) if name.startswith("files/") else list(map(json.loads, archive.open(name)))
            for name in archive.namelist()
            # The price list's row is a cache's token, which `setup` renews.
            if name not in (MANIFEST, "tables/catalog.PriceList.jsonl")
        }


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of a running installation on SQLite, with a lead and its photo."""
    folder = tmp_path_factory.mktemp("backup")
    with Installation(folder / "data") as site:
        site.create_firm()
        submit_with_photo(site.serve()[1])
        site.run("backup", folder / "copia.zip")
    return folder / "copia.zip"


def test_a_round_trip_changes_nothing_and_overwrites_nothing(backup, installation, tmp_path):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "y 1 archivos" in installation.run("restore", backup, "--nothing-lost")
    installation.run("backup", tmp_path / "otra.zip")
    assert contents(tmp_path / "otra.zip") == contents(backup)
    assert installation.query("SELECT rowid FROM lead_search WHERE lead_search MATCH 'isl'") == [(1,)]
    assert "ya existe" in installation.attempt("backup", backup).stderr
    assert "ya tiene empresas" in installation.attempt("restore", backup).stderr

    next(installation.folder.glob("media/photos/*")).unlink()
    incomplete = installation.attempt("backup", tmp_path / "sin-foto.zip")
    assert (incomplete.returncode, "sin 1 archivos" in incomplete.stderr) == (1, True)


def test_a_damaged_backup_restores_nothing(backup, installation, tmp_path):
    data = bytearray(backup.read_bytes())
    data[data.index(b"tables/quotes.Concepto.jsonl") + 200] ^= 0xFF
    (tmp_path / "rota.zip").write_bytes(data)
    assert "dañado" in installation.attempt("restore", tmp_path / "rota.zip").stderr
    assert installation.query("SELECT name FROM sqlite_master") == []


def test_a_backup_moves_an_installation_to_postgresql_and_s3(backup, postgres, s3, tmp_path):
    with Installation(tmp_path / "one", postgres, **s3) as one, Installation(tmp_path / "two", postgres, **s3) as two:
        one.run("restore", backup, "--nothing-lost")
        two.run("backup", tmp_path / "otra.zip")
        assert contents(tmp_path / "otra.zip") == contents(backup)

        first, second = one.serve()[1], two.serve()[1]
        submit_with_photo(first)
        owner = Visitor(first).signed_in()
        owner.port = second
        assert owner.get(PHOTO).body in contents(backup).values()
        assert owner.get("/panel/solicitudes/2/fotos/2/").body == owner.get(PHOTO).body
        assert "/panel/solicitudes/1/" in owner.get("/panel/?q=marmol").text
        assert owner.post_json(LEADS, SUBMISSION).status == 201
        assert not list(tmp_path.glob("*/media"))

    photos = s3_client(s3).list_objects_v2(Bucket="plano")["Contents"]
    assert len(photos) == 2
    stranger = HTTPConnection(urlsplit(s3["S3_ENDPOINT_URL"]).netloc)
    stranger.request("GET", f"/plano/{photos[0]['Key']}")
    assert stranger.getresponse().status == 403


@pytest.mark.parametrize("release", ["this", "first"])
def test_no_number_or_id_is_issued_twice_after_a_restore(backup, tmp_path, release):
    with Installation(tmp_path / "old") as old, Installation(tmp_path / "new") as new:
        old.run("restore", backup, "--nothing-lost")
        old.run("personal_data", SUBMISSION["telefono"], "--firm=prueba", "--erase", "--leads", 1)
        old.run("backup", tmp_path / "entera.zip")
        with ZipFile(tmp_path / "entera.zip") as source, ZipFile(tmp_path / "copia.zip", "w") as copy:
            manifest = json.loads(source.read(MANIFEST))
            if release == "first":
                del manifest["last_ids"]
            for name in source.namelist():
                copy.writestr(name, json.dumps(manifest) if name == MANIFEST else source.read(name))
        assert "-0101, para no repetir" in new.run("restore", tmp_path / "copia.zip")
        assert new.value("SELECT last FROM offers_series") == 100
        issued = dict(new.query("SELECT name, seq FROM sqlite_sequence"))
        assert (new.value("SELECT count(*) FROM leads_lead"), issued["leads_lead"]) == (0, 1)
        assert issued.get("leads_photo", 0) == (release == "this")
