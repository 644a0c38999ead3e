from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from plano.ops import jobs
from plano.ops.chores import prune
from plano.ops.models import Chore, Tally
from plano.ops.schedule import queue_due_chores
from tests.servers import wait_for

pytestmark = pytest.mark.django_db
runs = []


@task()
def flaky(failures, error="ValueError"):
    runs.append(error)
    if len(runs) <= failures:
        raise {"ValueError": ValueError, "death": SystemExit}[error](" ".join(["Cliente", "Secreta"]))


@task()
def outlive_the_lease():
    let_time_pass()
    wait_for(DBTaskResult.objects.filter(run_after__gt=timezone.now()).exists)
    jobs.recover_abandoned()


@pytest.fixture(autouse=True)
def no_runs_yet():
    runs.clear()


def let_time_pass():
    DBTaskResult.objects.update(run_after=timezone.now())


def status():
    return DBTaskResult.objects.get().status


def test_a_failed_job_runs_again_after_a_pause():
    flaky.enqueue(1)
    jobs.run_pending()
    assert (len(runs), status()) == (1, "READY")
    let_time_pass()
    jobs.run_pending()
    assert (len(runs), status()) == (2, "SUCCESSFUL")


def test_a_job_that_always_fails_is_given_up_and_its_message_is_not_kept():
    flaky.enqueue(99)
    for _ in range(jobs.MAX_ATTEMPTS + 2):
        jobs.run_pending()
        let_time_pass()
    assert (len(runs), status()) == (jobs.MAX_ATTEMPTS, "FAILED")
    traceback = DBTaskResult.objects.get().traceback
    assert "ValueError" in traceback
    assert "Cliente Secreta" not in traceback


def test_the_job_of_a_dead_worker_runs_again_once_its_lease_ends():
    flaky.enqueue(1, "death")
    with pytest.raises(SystemExit):
        jobs.run_pending()
    jobs.recover_abandoned()
    assert status() == "RUNNING"
    let_time_pass()
    jobs.recover_abandoned()
    jobs.run_pending()
    assert (len(runs), status()) == (2, "SUCCESSFUL")


def test_a_job_that_kills_every_worker_is_given_up():
    flaky.enqueue(99, "death")
    for _ in range(jobs.MAX_ATTEMPTS):
        with pytest.raises(SystemExit):
            jobs.run_pending()
        let_time_pass()
        jobs.recover_abandoned()
    assert status() == "FAILED"


@pytest.mark.django_db(transaction=True)
def test_a_long_job_keeps_its_lease(settings):
    settings.PLANO_JOB_LEASE = 2
    outlive_the_lease.enqueue()
    jobs.run_next()
    assert status() == "SUCCESSFUL"


def test_a_chore_is_queued_once_a_period():
    queued = DBTaskResult.objects.filter(task_path=prune.module_path)
    queue_due_chores()
    queue_due_chores()
    assert queued.count() == 1
    Chore.objects.update(due_at=timezone.now())
    queue_due_chores()
    assert queued.count() == 2
    jobs.run_pending()
    assert {job.status for job in DBTaskResult.objects.all()} == {"SUCCESSFUL"}


def test_pruning_takes_only_what_is_old():
    now = timezone.now()
    for state, days in [("SUCCESSFUL", 0), ("SUCCESSFUL", 2), ("FAILED", 2), ("FAILED", 20), ("READY", 20)]:
        DBTaskResult.objects.filter(pk=flaky.enqueue(days).id).update(status=state, finished_at=now - timedelta(days))
    for days in (-1, 1):
        Tally.objects.create(key=days, used=1, ends_at=(now + timedelta(days)).timestamp())
        Session.objects.create(session_key=days, expire_date=now + timedelta(days))
    prune.call()
    kept = sorted((job.status, *job.args_kwargs["args"]) for job in DBTaskResult.objects.all())
    assert kept == [("FAILED", 2), ("READY", 20), ("SUCCESSFUL", 0)]
    assert Tally.objects.get().key == Session.objects.get().session_key == "1"
