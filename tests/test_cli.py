import os
import subprocess
import sys

import pytest

from plano import cli
from tests.installation import Installation


@pytest.mark.parametrize("command", [["interpret"], ["help"]], ids=["line by line", "all at the end"])
def test_a_command_whose_reader_has_left_stops_quietly(tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    with Installation(tmp_path) as site, os.fdopen(writer, "w") as output:
        site.query("CREATE TABLE spares_the_setup (id)")
        streams = {"input": b"{\n", "stdout": output, "stderr": subprocess.PIPE}
        done = subprocess.run([*site.program, *command], env=site.env, cwd=site.cwd, **streams)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_connection_that_breaks_is_still_reported(monkeypatch, tmp_path):
    def send_mail():
        raise BrokenPipeError

    monkeypatch.setattr(cli, "execute_from_command_line", send_mail)
    with (tmp_path / "output").open("w") as output:
        monkeypatch.setattr(sys, "stdout", output)
        with pytest.raises(BrokenPipeError):
            cli.main()
