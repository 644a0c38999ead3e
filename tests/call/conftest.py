import os
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path

import pytest
from django.conf import settings as django_settings

from tests.chromium import PHONE, unavailable
from voice.call.speech import client
from voice.call.speech.server import SpeechServer


def require_speech():
    if not find_spec("faster_whisper"):
        unavailable("the voice extra is not installed: run `make voice`")
    from huggingface_hub import try_to_load_from_cache

    model = django_settings.PLANO_SPEECH_MODEL
    if not Path(model).is_dir() and not try_to_load_from_cache(model, "model.safetensors"):
        unavailable(f"{model} is not downloaded: run `make voice`")


def speech_command(*arguments):
    """The command that an operator runs, in the tests' own data folder."""
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "plano.settings"}
    command = [sys.executable, "-m", "plano", "speech", *arguments]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def start_speech_process():
    if not client.model_folder().is_dir():
        assert "Modelo de voz listo" in speech_command("--install").communicate()[0]
    process = speech_command("--threads=1")
    assert any("La voz está lista" in line for line in process.stdout)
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


# Headless Chromium has no voices, so this stands in for them and notes what it is asked to say.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "inglesa", lang: "en-US", localService: true },
  { name: "remota", lang: "es-ES", localService: false },
  { name: "local", lang: "es-MX", localService: true },
];
speechSynthesis.speak = (line) => {
  spoken.push([line.voice.name, line.text]);
  setTimeout(() => [line.onstart?.(), line.onend?.()], 10);
};
"""
# WebKit's rule: until it is used inside a tap, speech does nothing and reports nothing, and audio stays suspended.
WEBKIT = """
let inTap = false, allowed = false;
for (const type of ["click", "submit"]) {
  addEventListener(type, () => { inTap = true; setTimeout(() => (inTap = false)); }, true);
}
const speak = speechSynthesis.speak;
speechSynthesis.speak = (line) => { if ((allowed ||= inTap)) speak(line); };
window.AudioContext = class extends AudioContext {
  #tapped = inTap;
  get state() { return this.#tapped ? super.state : "suspended"; }
  resume() { return (this.#tapped ||= inTap) ? super.resume() : new Promise(() => {}); }
};
"""


@pytest.fixture
def microphone_file(tmp_path):
    return tmp_path / "microphone.wav"


@pytest.fixture
def browser_flags(microphone_file):
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-audio-capture={microphone_file}%noloop"]


@pytest.fixture
def page(new_page):
    page = new_page(PHONE)
    page.add_init_script(VOICES)
    return page
