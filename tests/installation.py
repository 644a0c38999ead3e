"""A whole installation in a folder of its own, driven from outside as an operator and their users would."""

import json
import os
import re
import select
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

import psycopg

from tests.servers import HOST, free_ports, wait_for

ROOT = Path(__file__).parent.parent
OWNER, PASSWORD = "titular@example.com", "solo-para-pruebas"
SUBMISSION = {
    "nombre": "Cliente de Prueba",
    "telefono": "600 00 00 00",
    "tipoReforma": "cocina",
    "m2Suelo": 12,
    "tasteText": "Estilo nórdico, con isla y encimera de mármol. Vinoteca no, y queremos tirar el tabique del salón",
    "consentimientos": {"presupuesto": True},
}
LEADS = "/api/v1/firms/prueba/leads/"
_SETTINGS = re.compile("PLANO_|S3_|AWS_|EMAIL_|RETELL_|DJANGO_|DATABASE_URL|SECRET_KEY|DEBUG")
CHUNK = 2**16


class Installation(ExitStack):
    """On leaving its `with`, whatever it started is killed."""

    def __init__(self, folder, database_url=None, *, program=(sys.executable, "-m", "plano"), cwd=ROOT, **settings):
        super().__init__()
        self.folder, self.database_url, self.program, self.cwd = Path(folder), database_url, program, cwd
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env = {name: value for name, value in os.environ.items() if not _SETTINGS.match(name)}
        self.env |= {"PLANO_DATA_DIR": str(self.folder), **settings}
        if database_url:
            self.env |= {"DATABASE_URL": database_url, "SECRET_KEY": "only-for-tests"}

    def attempt(self, *args, stdin=""):
        command = [*self.program, *map(str, args)]
        return subprocess.run(command, input=stdin, env=self.env, cwd=self.cwd, text=True, capture_output=True)

    def run(self, *args, stdin=""):
        done = self.attempt(*args, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def create_firm(self):
        return self.run("create_firm", "Reformas de Prueba", OWNER, "--slug=prueba", stdin=PASSWORD)

    def start(self, *args, **options):
        with (self.folder / "log").open("a") as log:
            options |= {"env": self.env, "cwd": self.cwd, "stdout": log, "stderr": log, "start_new_session": True}
            process = subprocess.Popen([*self.program, *map(str, args)], **options)
        self.callback(kill, process)
        return process

    def serve(self, *args, command="serve", port=None, **options):
        """The server's process and its port, once it answers."""
        port = port or free_ports(1)[0]
        process = self.start(command, "--port", port, *args, **options)
        wait_for(lambda: process.poll() is not None or Visitor(port).get("/salud/").status == 200, OSError, 240)
        assert process.poll() is None, self.log
        return process, port

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def query(self, sql):
        sqlite_file = self.folder / "plano.sqlite3"
        with closing(psycopg.connect(self.database_url) if self.database_url else sqlite3.connect(sqlite_file)) as db:
            return db.execute(sql).fetchall()

    def value(self, sql):
        return self.query(sql)[0][0]


def kill(process):
    """SIGKILL for the process and all that it started."""
    if not hasattr(process, "killed"):
        process.killed = True
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


class Visitor:
    """A small HTTP client for loopback, with cookies."""

    def __init__(self, port, headers=None):
        self.port, self.headers, self.cookies = port, headers or {}, SimpleCookie()

    def send(self, method, path, body=b"", headers=None, *, length=None):
        """With `length`, the body is padded to it. Sending stops when the server answers, as curl's does."""
        length = length or len(body)
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        own = {"Content-Length": str(length), "Connection": "close", "Cookie": cookies}
        with closing(HTTPConnection(HOST, self.port, timeout=120)) as connection:
            connection.request(method, path, body[:CHUNK], own | self.headers | (headers or {}))
            with suppress(BrokenPipeError, ConnectionResetError):
                for at in range(CHUNK, length, CHUNK):
                    if select.select([connection.sock], [connection.sock], [], 120)[0]:
                        break
                    connection.send(body[at : at + CHUNK].ljust(min(CHUNK, length - at)))
            response = connection.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(line)
            return Answer(response.status, response.headers, response.read())

    def get(self, path):
        return self.send("GET", path)

    def post_json(self, path, data, headers=None):
        return self.send(
            "POST", path, json.dumps(data).encode(), {"Content-Type": "application/json"} | (headers or {})
        )

    def post_form(self, path, fields):
        body = urlencode(fields, doseq=True).encode()
        return self.send("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"} | self._csrf())

    def upload(self, path, field, files, *, name="archivo", length=None):
        head = f'--parte\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n'.encode()
        body = b"".join(head + content + b"\r\n" for content in files) + b"--parte--\r\n"
        headers = {"Content-Type": "multipart/form-data; boundary=parte"} | self._csrf()
        return self.send("POST", path, body, headers, length=length)

    def _csrf(self):
        if "csrftoken" not in self.cookies:
            self.get("/panel/entrar/")
        return {"X-CSRFToken": self.cookies["csrftoken"].value}

    def signed_in(self):
        assert self.post_form("/panel/entrar/", {"username": OWNER, "password": PASSWORD}).status == 302
        return self
