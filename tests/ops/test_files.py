"""No stored file without its row, and no picture that takes the server's memory."""

import os
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.migrations.loader import MigrationLoader
from django.test import RequestFactory
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from PIL import Image

from plano.lib import files, image_decoding, images
from plano.ops.jobs import run_pending
from tests.cast import submit
from tests.offers.sent import send
from voice.leads.intake import add_photos


class Killed(BaseException):
    """Nothing catches it, so nothing is tidied up, as after a SIGKILL."""


@pytest.fixture
def stored(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return lambda: list(tmp_path.glob("*/*"))


def after_each_save(monkeypatch, action):
    save = default_storage.save
    monkeypatch.setattr(default_storage._wrapped, "save", lambda *args: (save(*args), action()))


def grace_ends():
    DBTaskResult.objects.update(run_after=timezone.now())
    run_pending()


def die():
    raise Killed


WRITERS = [lambda lead: submit(lead.firm, photos=[b"foto"]), lambda lead: add_photos(lead, [b"foto"]), send]


@pytest.mark.parametrize("write", WRITERS)
def test_the_worker_deletes_a_file_whose_request_died_and_keeps_the_others(lead, stored, monkeypatch, write):
    write(lead)
    kept = stored()
    after_each_save(monkeypatch, die)
    with pytest.raises(Killed):
        write(lead)
    run_pending()
    assert len(stored()) == 2
    grace_ends()
    assert stored() == kept


def test_a_request_that_outlasts_the_grace_names_no_deleted_file(lead, stored, monkeypatch):
    after_each_save(monkeypatch, grace_ends)
    with pytest.raises(TimeoutError):
        add_photos(lead, [b"foto"])
    assert (lead.photos.count(), stored()) == (0, [])


def test_a_transaction_that_fails_takes_its_files_with_it_at_once(db, stored):
    with pytest.raises(ZeroDivisionError), files.atomic_with_files({"photos/a.jpg": b"foto"}):
        raise ZeroDivisionError
    assert stored() == []


def test_a_large_upload_waits_in_a_file_that_ends_with_the_process():
    content = bytes(2 * 2**20)
    with RequestFactory().post("/", {"foto": SimpleUploadedFile("a.jpg", content)}).FILES["foto"] as upload:
        assert os.fstat(upload.fileno()).st_nlink == 0
        assert (upload.name, upload.size, upload.read()) == ("a.jpg", len(content), content)


def saved(picture, format):
    picture.save(content := BytesIO(), format)
    return content


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_a_picture_is_shrunk_whole_and_what_is_transparent_turns_white(mode):
    picture = Image.new("RGBA", (400, 1000))
    picture.paste("black", (0, 500, 400, 1000))
    clean = Image.open(BytesIO(images.clean_image(saved(picture.convert(mode), "PNG"), longest_side=100, format="PNG")))
    column = [clean.getpixel((20, row))[0] for row in range(100)]
    assert (clean.size, set(column[:47]), set(column[53:])) == ((40, 100), {255}, {0})


@pytest.mark.parametrize(("size", "format"), [((image_decoding.MAX_SIDE + 1, 1), "PNG"), ((11, 10), "WEBP")])
def test_a_picture_that_would_take_too_much_memory_is_refused(monkeypatch, size, format):
    monkeypatch.setattr(image_decoding, "MAX_WEBP_PIXELS", 100)
    with pytest.raises(ValidationError, match="demasiados píxeles"):
        images.clean_image(saved(Image.new("RGB", size), format), longest_side=100)


def as_if_migrated(*key):
    loader = MigrationLoader(None)
    (operation,) = loader.graph.nodes[key].operations
    operation.code(loader.project_state(key, at_end=False).apps, None)


def test_jobs_queued_by_the_first_release_still_run(db, stored):
    default_storage.save("photos/a.jpg", SimpleUploadedFile("a.jpg", b"foto"))
    for path, args in [("plano.files.discard", [["photos/a.jpg"]]), ("plano.ops.chores.compact_search_index", [])]:
        DBTaskResult.objects.filter(pk=files.discard.enqueue(*args).id).update(task_path=path)
    as_if_migrated("ops", "0003_task_paths")
    as_if_migrated("leads", "0005_search_chore_path")
    run_pending()
    assert ([job.status for job in DBTaskResult.objects.all()], stored()) == (["SUCCESSFUL"] * 2, [])
