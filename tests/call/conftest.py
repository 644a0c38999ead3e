import os
import subprocess
import sys
import threading
from importlib.util import find_spec

import pytest
from django.conf import settings as django_settings

from tests.chromium import unavailable
from voice.call.speech import client
from voice.call.speech.server import SpeechServer


def require_speech():
    if not find_spec("faster_whisper"):
        unavailable("the voice extra is not installed: run `make voice`")
    from huggingface_hub import try_to_load_from_cache

    model = django_settings.PLANO_SPEECH_MODEL
    if not os.path.isdir(model) and not try_to_load_from_cache(model, "model.safetensors"):  # noqa: PTH112
        unavailable(f"{model} is not downloaded: run `make voice`")


def start_speech_process(threads=1):
    """Installed and started by the commands that an operator runs, in the tests' own data folder."""
    command = [sys.executable, "-m", "plano", "speech"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "plano.settings"}
    subprocess.run([*command, "--install"], env=environment, check=True, capture_output=True)
    process = subprocess.Popen([*command, f"--threads={threads}"], env=environment, stdout=subprocess.PIPE)
    assert process.stdout.readline()
    return process


@pytest.fixture(scope="module")
def real_speech():
    require_speech()
    with start_speech_process() as process:
        yield process
        process.terminate()


@pytest.fixture
def listen_with():
    """Runs the real socket server over a stand-in for the model, for the tests of what surrounds it."""
    servers = []

    def start(transcribe):
        servers.append(SpeechServer(client.socket_path(), transcribe))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
