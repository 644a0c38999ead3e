import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from plano.ops.models import Tally
from tests.installation import LEADS, SUBMISSION, Installation, Visitor
from tests.ops.conftest import submit_with_photo
from tests.servers import s3_client

SEARCH = {"text": "casa en venta", "locale": "es-MX", "context": {"surface": "wall"}}


def in_another_thread(write):
    def alone():
        try:
            return write()
        finally:
            connection.close()

    return ThreadPoolExecutor(1).submit(alone)


def tally(key):
    return Tally.objects.create(key=key, used=0, ends_at=0)


def test_a_write_that_fails_or_is_rolled_back_gives_up_its_turn(transactional_db):
    tally("a")
    with pytest.raises(IntegrityError):
        tally("a")
    in_another_thread(lambda: tally("b")).result()
    with pytest.raises(IntegrityError), transaction.atomic():
        tally("a")
    in_another_thread(lambda: tally("c")).result()
    assert Tally.objects.count() == 3


def test_a_lead_submitted_during_a_long_write_is_taken(transactional_db, firm, client):
    started = threading.Event()

    def announce_writes(execute, sql, *args):
        if sql.startswith(("BEGIN", "INSERT")):
            started.set()
        return execute(sql, *args)

    def submit():
        connection.execute_wrappers.insert(0, announce_writes)
        try:
            return client.post(LEADS, SUBMISSION, "application/json").status_code
        finally:
            started.set()

    with transaction.atomic():
        tally("importación")
        submission = in_another_thread(submit)
        started.wait()
    assert submission.result() == 201


def test_a_repeated_submission_is_looked_up_by_index(firm, client):
    with CaptureQueriesContext(connection) as queries:
        client.post(LEADS, SUBMISSION, "application/json", headers={"Idempotency-Key": "k" * 16})
    lookup = next(query["sql"] for query in queries if "k" * 16 in query["sql"])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"EXPLAIN QUERY PLAN {lookup}")
            assert "one_lead_per_submission" in str(cursor.fetchall())
    assert "ORDER BY" not in lookup


@pytest.mark.whole
def test_no_request_fails_after_postgresql_has_dropped_every_connection(postgres, tmp_path):
    with Installation(tmp_path, postgres) as site:
        site.create_firm()
        key = {"Authorization": f"Bearer {site.run('create_api_key', 'portal').strip()}"}
        visitor = Visitor(site.serve("--workers=1", "--threads=1")[1])
        requests = [
            (lambda: visitor.post_json("/api/v1/interpret/", SEARCH, key), 200),
            (lambda: visitor.post_json(LEADS, SUBMISSION), 201),
        ]
        for ask, status in requests:
            assert ask().status == status
            # What a restart does to them. It returns once they have ended.
            others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
            assert (True,) in site.query(f"SELECT pg_terminate_backend(pid, 60000) FROM {others}")
            assert ask().status == status
        with psycopg.connect(postgres) as database:
            database.execute("UPDATE portal_apikey SET revoked_at = now()")
        assert visitor.post_json("/api/v1/interpret/", SEARCH, key).status == 401


@pytest.mark.whole
def test_erasure_empties_the_bucket_of_one_persons_files_even_if_it_refuses_at_first(s3, tmp_path):
    def keys():
        return {each["Key"] for each in s3_client(s3).list_objects_v2(Bucket="plano").get("Contents", [])}

    with Installation(tmp_path, **s3) as site:
        site.create_firm()
        port = site.serve("--workers=1")[1]
        for _ in range(3):
            submit_with_photo(port)
        owner, path = Visitor(port).signed_in(), "/panel/solicitudes/1/"
        photos = [name for (name,) in site.query("SELECT image FROM leads_photo ORDER BY lead_id")]
        assert keys() == set(photos)

        erase = ["personal_data", SUBMISSION["telefono"], "--firm=prueba", "--erase", "--leads"]
        site.run(*erase, 1)
        assert (keys(), owner.get(path).status) == (set(photos[1:]), 404)

        Installation(tmp_path, **s3 | {"AWS_SECRET_ACCESS_KEY": "caducada"}).run(*erase, 2)
        assert keys() == set(photos[1:])
        site.run("worker", "--batch")
        assert keys() == {photos[2]}
