"""Throwaway PostgreSQL and S3 servers on loopback. `python -m tests.servers COMMAND...` runs one on PostgreSQL."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import boto3
import psycopg
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

HOST = "127.0.0.1"


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


def wait_for(attempt, errors=(), seconds=90):
    """The first true result of `attempt`."""
    deadline, last = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except errors as error:
            last = error
        time.sleep(0.05)
    raise TimeoutError(f"still waiting after {seconds} s") from last


def postgres_programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH. None if there is none."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


@contextmanager
def postgres(*, durable=False):
    """The URL of a new server's empty database."""
    programs, (port,), password = postgres_programs(), free_ports(1), secrets.token_hex(12)
    if programs is None:
        sys.exit("PostgreSQL's server is not installed.")
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="plano-postgres-") as folder:
        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            command = [programs / program, "-D", "data", *args]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "plano", "--pwfile=password", "--auth=password", "--locale=C.UTF-8", "--no-sync")
        options = f"-h {HOST} -p {port} -k '' -c fsync={'on' if durable else 'off'}"
        run("pg_ctl", "start", "--log=log", "-o", options)
        try:
            yield new_database(f"postgres://plano:{password}@{HOST}:{port}/postgres")
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def new_database(url, template="template1"):
    """The URL of a new database on the same server, empty unless it copies another."""
    name = f"plano_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


def s3_client(env):
    keys = {"aws_access_key_id": env["AWS_ACCESS_KEY_ID"], "aws_secret_access_key": env["AWS_SECRET_ACCESS_KEY"]}
    patience = Config(retries={"max_attempts": 0}, read_timeout=20)
    return boto3.client("s3", env["S3_REGION"], endpoint_url=env["S3_ENDPOINT_URL"], config=patience, **keys)


@contextmanager
def s3():
    """Plano's settings for an empty bucket on a new SeaweedFS."""
    roles = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = dict(zip(roles, free_ports(len(roles)), strict=True))
    env = {
        "S3_BUCKET": "plano",
        "S3_REGION": "us-east-1",
        "S3_ENDPOINT_URL": f"http://{HOST}:{ports['s3.port']}",
        "AWS_ACCESS_KEY_ID": "plano",
        "AWS_SECRET_ACCESS_KEY": secrets.token_hex(16),
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    credentials = [{"accessKey": env["AWS_ACCESS_KEY_ID"], "secretKey": env["AWS_SECRET_ACCESS_KEY"]}]
    identities = [{"name": "plano", "credentials": credentials, "actions": ["Admin"]}]
    with tempfile.TemporaryDirectory(prefix="plano-s3-") as folder:
        Path(folder, "s3.json").write_text(json.dumps({"identities": identities}))
        command = [
            *("weed", "server", "-s3", "-dir=.", "-s3.config=s3.json", f"-ip={HOST}", f"-ip.bind={HOST}"),
            *("-master.telemetry=false", "-master.volumeSizeLimitMB=16", "-volume.max=32", "-volume.minFreeSpace=0"),
            *("-s3.port.iceberg=0", f"-s3.localSocket={folder}/s3", f"-filer.localSocket={folder}/filer"),
            *(f"-{role}={port}" for role, port in ports.items()),
        ]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as weed:
            try:
                wait_for(lambda: s3_client(env).create_bucket(Bucket=env["S3_BUCKET"]), (BotoCoreError, ClientError))
                yield env
            finally:
                weed.kill()


if __name__ == "__main__":
    with postgres() as database_url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": database_url}))
