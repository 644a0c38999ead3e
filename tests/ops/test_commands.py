"""The operator's commands, each in a process of its own."""

import io
import os
import re
import signal
import socket

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from plano.firms.models import Firm
from tests.installation import LEADS, OWNER, PASSWORD, SUBMISSION, Installation, Visitor
from tests.servers import HOST, wait_for

pytestmark = pytest.mark.whole
PROXIED = {"Host": "plano.example.com", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


def test_from_an_empty_folder_to_a_lead_behind_a_proxy(tmp_path):
    with Installation(tmp_path, PLANO_URL="https://plano.example.com", PLANO_LIMIT_LEADS="1/h") as site:
        advice = site.attempt("worker").stderr
        assert ("plano restore" in advice, "plano create_firm" in advice, "setup" in advice) == (True, True, False)
        assert "https://plano.example.com/r/prueba/" in site.create_firm()
        site.run("setup")
        site.run("check", "--deploy", "--fail-level=WARNING")
        assert site.query("SELECT slug FROM firms_firm") == [("prueba",)]
        worker, (server, port) = site.start("worker"), site.serve()

        assert Visitor(port).get("/r/prueba/").status == 301
        answer = Visitor(port, PROXIED).post_json(LEADS, SUBMISSION)
        assert (answer.status, answer.headers["Strict-Transport-Security"]) == (201, "max-age=31536000")
        forged = Visitor(port, PROXIED | {"X-Forwarded-For": "192.0.2.2, 192.0.2.1"})
        assert [forged.post_json(LEADS, SUBMISSION).status for _ in range(6)] == [429] * 6
        assert forged.get(f"/solicitud/{answer.json['token']}/mal/").status == 404

        wait_for(
            lambda: site.value("SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE status = 'SUCCESSFUL'")
        )
        for process in (server, worker):
            process.terminate()
            assert process.wait(60) == 0
        assert "429 POST /api/v1/firms/<slug:slug>/leads/" in site.log
        assert answer.json["token"] not in site.log
        assert "192.0.2.1" not in site.log


def test_the_demo_serves_and_leaves_no_process_behind(installation):
    for number, send in [(signal.SIGTERM, os.kill), (signal.SIGINT, os.killpg)]:
        demo, port = installation.serve(command="demo")
        assert f"http://{HOST}:{port}/r/demo/" in installation.log
        assert Visitor(port).get("/r/demo/").status == 200
        wait_for(lambda: installation.value("SELECT count(*) FROM ops_chore"))
        send(demo.pid, number)
        assert demo.wait(60) == 0
        with pytest.raises(ProcessLookupError):
            os.killpg(demo.pid, 0)
    assert len(set(re.findall("Contraseña: .*", installation.log))) == 1


@pytest.mark.parametrize("command", ["demo", "serve"])
def test_a_busy_port_is_refused(command):
    with socket.create_server((HOST, 0)) as taken, pytest.raises(CommandError, match="ya lo usa otro programa"):
        call_command(command, port=taken.getsockname()[1])


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"DATABASE_URL": f"postgres://{HOST}/plano"}, "SECRET_KEY"),
        ({"PLANO_URL": "plano.example.com"}, "PLANO_URL"),
        ({"PLANO_LIMIT_API": "mucho"}, "«mucho» no es un límite"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, settings, named):
    (line,) = Installation(tmp_path, **settings).attempt("help").stderr.splitlines()
    assert named in line


@pytest.mark.parametrize(
    ("args", "password", "named"),
    [
        (["Nueva", OWNER], "corta", "contraseña"),
        (["Nueva", OWNER], "", "contraseña"),
        (["Nueva", "sin-arroba"], PASSWORD, "email"),
        (["Prueba", "nueva@example.com"], PASSWORD, "slug"),
        (["Nueva", "TITULAR@example.com"], PASSWORD, "Ya hay un usuario"),
    ],
)
def test_a_firm_is_not_half_created(firm, monkeypatch, args, password, named):
    monkeypatch.setattr("panel.management.commands.create_firm.install", lambda: None)
    monkeypatch.setattr("sys.stdin", io.StringIO(password))
    if named == "Ya hay un usuario":
        User.objects.create_user("titular", OWNER)
    with pytest.raises(CommandError, match=named):
        call_command("create_firm", *args)
    assert Firm.objects.get() == firm
