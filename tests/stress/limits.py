"""Each stated limit passed tenfold, with the default rates, by a server that may not take more than 1 GB.

The kernel holds each of its processes to that, and their sum, which must also stay under it, is sampled.
"""

import html
import re
import resource
import struct
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter
from PIL import Image

from plano.ops.throttling.rates import DEFAULT_RATES, parse_rate
from tests.installation import LEADS, OWNER, SUBMISSION, Visitor
from tests.stress.rig import Finding

MB, CAP = 2**20, 2**30
FLOODS_AT_ONCE = 3
# One client on loopback cannot reach ten times the API's default within its minute, nor, by much, the public one.
LOWERED = {"api": "300/m", "public": "300/m"}
SEARCH = {"text": "depa en renta", "locale": "es-MX", "context": {"surface": "wall"}}
FORM = {"tipo": "cocina", "provincia": "28", "name": "Cliente", "phone": "600000000", "presupuesto": "on"}


def run(rig):
    lowered = {f"PLANO_LIMIT_{name.upper()}": rate for name, rate in LOWERED.items()}
    with rig.installation(lowered, PLANO_PROXIES="1") as site:
        server, port = site.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)))
        owner, processes = Visitor(port).signed_in(), _family(server.pid)
        # A key's minute runs from its first request, so the flood has a key of its own, or it could span two.
        secrets = (site.run("create_api_key", name).strip() for name in ("sizes", "flood"))
        key, unused_key = ({"Authorization": f"Bearer {secret}"} for secret in secrets)
        lead = f"/api/v1/leads/{owner.post_json(LEADS, SUBMISSION).json['token']}"
        with _memory_watched(server.pid, every=0.05) as samples:
            for name, (ask, expected) in _oversized(owner, lead, key).items():
                answer, seconds = _timed(ask)
                said = re.search(expected, _words(answer))
                yield Finding(
                    bool(said) and seconds < 1, f"{name}: {answer.status} in {seconds:.2f} s, «{said and said[0]}»"
                )
            yield _largest_photos_at_once(owner, lead)
        with _memory_watched(server.pid, every=1) as later, ThreadPoolExecutor(FLOODS_AT_ONCE) as pool:
            floods = enumerate(_repeated(owner, unused_key).items())
            started = [pool.submit(_flood, port, name, *how, f"192.0.2.{number}") for number, (name, how) in floods]
            yield from (flood.result() for flood in started)
        samples += later
        lives = _family(server.pid) == processes and Visitor(port).post_json(LEADS, SUBMISSION).status == 201
        memory = f"{samples[0] // MB} MB at first, {max(samples) // MB} MB at most"
        yield Finding(lives and max(samples) < CAP, f"the same processes still take leads; together, {memory}")
        capped = all(resource.prlimit(pid, resource.RLIMIT_DATA) == (CAP, CAP) for pid in processes)
        peak = max(_kilobytes(pid, "status", "VmHWM") for pid in processes) // 1024
        yield Finding(capped, f"each ran under a cap of {CAP // MB} MB; the kernel saw the largest reach {peak} MB")


def _oversized(owner, lead, key):
    """Each request, and words that its refusal must hold."""

    def submit(**fields):
        return lambda: owner.post_json(LEADS, SUBMISSION | fields)

    def portal(path, body):
        return lambda: owner.send("POST", f"/api/v1/{path}/", body, key | {"Content-Type": "application/json"})

    def upload(path, field, *files, **options):
        return lambda: owner.upload(path, field, files, **options)

    photos, prices, words = f"{lead}/photos/", "/panel/precios/importar/", "/panel/vocabulario/archivo/"
    text = b'{"locale": "es-MX", "context": {"surface": "wall"}, "text": "%s"}' % (b"casa " * 4_000)
    rows = b"codigo;nombre;precio\n" + b"".join(b"%d;a;1\n" % number for number in range(1_000_000))
    concepts = b"~V||FIEBDC-3/2020|||ANSI|\n" + b"".join(b"~C|%d|u|a|1|\n" % number for number in range(1_000_000))
    lexicon, audio = b"a;b;c\n" * 5 * MB, {"Content-Type": "audio/webm"}
    return {
        "a body of 20 MB": (lambda: owner.send("POST", LEADS, length=20 * MB), "pasa de 2 MB"),
        "an upload of 2,000 MB": (upload(photos, "fotos", length=2_000 * MB), "pasa de 200 MB"),
        "a text of 50,000 characters": (submit(tasteText="isla " * 10_000), r"5\.?000 caracteres"),
        "the same in the form": (
            lambda: owner.post_form("/r/prueba/", FORM | {"taste_text": "isla " * 10_000}),
            r"5\.?000 caracteres",
        ),
        "20,000 m²": (submit(m2Suelo=20_000), r"m2Suelo.*2\.?000"),
        "200 rooms": (submit(otrasEstancias=[{"tipoReforma": "bano"}] * 200), r"otrasEstancias.*\d+"),
        "a target of 100 million euros": (submit(presupuestoTarget=10**10), r"presupuestoTarget.*\d+"),
        "200 photos": (upload(photos, "fotos", *[_blank_png(8, 8)] * 200), "demasiados archivos"),
        "a photo of 250 MB": (upload(photos, "fotos", length=250 * MB), r"pasa de \d+ MB"),
        "a photo of 550 megapixels": (upload(photos, "fotos", _blank_png(25_000, 22_000)), "demasiados píxeles"),
        "a photo 300,000 pixels wide": (upload(photos, "fotos", _blank_png(300_000, 8)), "demasiados píxeles"),
        "a recording of 20 MB": (
            lambda: owner.send("POST", "/api/v1/firms/prueba/dictation/", b"", audio, length=20 * MB),
            r"\d+ MB",
        ),
        "a search of 20,000 characters": (portal("interpret", text), r"2\.?000 caracteres"),
        "JSON 320 levels deep": (portal("validate", b'{"result": %s}' % (b"[" * 320 + b"]" * 320)), "32 niveles"),
        "JSON of 500,000 values": (portal("validate", b'{"result": [%s0]}' % (b"0," * 500_000)), r"50\.?000 valores"),
        "a price list of 200 MB": (upload(prices, "file", length=200 * MB - 1), "pasa de 20 MB"),
        "a price list of 1,000,000 rows": (upload(prices, "file", rows, name="a.csv"), r"100\.?000 \w+"),
        "the same as an XLSX": (upload(prices, "file", _workbook(1_000_000), name="a.xlsx"), r"100\.?000 \w+"),
        "a BC3 of 1,000,000 concepts": (upload(prices, "file", concepts, name="a.bc3"), r"100\.?000 \w+"),
        "a lexicon of 30 MB": (upload(words, "file", lexicon, name="a.csv"), "3 MB"),
    }


def _repeated(owner, key):
    """For each rate, a request that counts against it, and how much. None stores anything."""
    sign_in, nowhere = "/panel/entrar/", "/api/v1/leads/nadie"
    names = (f"usuario{number}" for number in range(10**6))
    return {
        "sign_in": (lambda visitor: visitor.post_form(sign_in, {"username": OWNER, "password": "mala"}), 1),
        "sign_in_address": (lambda visitor: visitor.post_form(sign_in, {"username": next(names)}), 1),
        "password_reset": (lambda visitor: visitor.post_form("/panel/clave/", {"email": "nadie@example.com"}), 1),
        "mail": (lambda visitor: owner.post_form("/panel/empresa/equipo/invitar/", {}), 1),
        "leads": (lambda visitor: visitor.post_json(LEADS, {}), 1),
        "upload_mb": (lambda visitor: visitor.upload(f"{nowhere}/photos/", "fotos", [], length=100 * MB), 100),
        "speech": (lambda visitor: visitor.send("POST", f"{nowhere}/call/audio/"), 1),
        "dictation": (lambda visitor: visitor.send("POST", "/api/v1/firms/prueba/dictation/"), 1),
        "public": (lambda visitor: visitor.get(f"{nowhere}/"), 1),
        "api": (lambda visitor: visitor.post_json("/api/v1/interpret/", SEARCH, key), 1),
    }


def _flood(port, name, ask, cost, address):
    """As from behind a proxy, by a client who claims another address each time."""
    rate = (DEFAULT_RATES | LOWERED)[name]
    visitor, allowed, let_in, slowest = Visitor(port), parse_rate(rate).count // cost, 0, 0
    for number in range(10 * allowed):
        visitor.headers["X-Forwarded-For"] = f"198.51.100.{number % 256}, {address}"
        answer, seconds = _timed(lambda: ask(visitor))
        if answer.status == 429 and "Vuelve a probar" in _words(answer):
            slowest = max(slowest, seconds)
        else:
            let_in += 1
    passed = 0.95 * allowed <= let_in <= allowed and slowest < 1
    return Finding(passed, f"{name} at {rate}: {let_in} of {10 * allowed} let in, the slowest refusal {slowest:.2f} s")


def _largest_photos_at_once(owner, lead):
    """The kinds that must be decoded whole. The progressive CMYK JPEG is the one that takes the most."""
    photos = 2 * [
        _picture("RGBA", (8_000, 6_800), "PNG", compress_level=1),
        _picture("RGB", (8_000, 6_800), "JPEG", progressive=True, subsampling=0),
        _picture("CMYK", (8_000, 6_800), "JPEG", progressive=True, subsampling=0),
        _picture("RGBA", (5_000, 4_000), "WEBP", method=0),
    ]
    photos += photos[:2]
    with ThreadPoolExecutor(len(photos)) as pool:
        answers = pool.map(lambda photo: owner.upload(f"{lead}/photos/", "fotos", [photo]), photos)
        refused = [f"{answer.status} {answer.text[:120]}" for answer in answers if answer.status != 201]
    return Finding(not refused, f"8 photos of 54 megapixels and 2 WebP of 20, all at once: {refused or 'all taken'}")


def _picture(mode, size, format, **options):
    content = BytesIO()
    Image.new("RGB", size, "teal").convert(mode).save(content, format, **options)
    return content.getvalue()


def _workbook(count):
    """An empty one with its rows put in by hand, which is many times quicker than the library."""
    empty, filled = BytesIO(), BytesIO()
    xlsxwriter.Workbook(empty).close()
    row = b'<row><c><v>%d</v></c><c t="inlineStr"><is><t>a</t></is></c><c><v>1</v></c></row>'
    rows = b"<sheetData>%s</sheetData>" % b"".join(row % number for number in range(count))
    with ZipFile(empty) as source, ZipFile(filled, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<sheetData/>", rows))
    return filled.getvalue()


def _blank_png(width, height):
    """Written by hand at a bit a pixel, so that making it does not take the memory that reading it would."""
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(bytes((width // 8 + 1) * height)), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _timed(ask):
    began = time.perf_counter()
    return ask(), time.perf_counter() - began


def _words(answer):
    """What a refusal says: an API's errors, or a page's messages and none of its other text."""
    if "json" in answer.headers["Content-Type"]:
        return " ".join(f"{error['path']}: {error['message']}" for error in answer.json.get("errors", []))
    pattern = r"(?s)<main.*</main>" if answer.status >= 400 else r'(?s)class="[^"]*error.*?</(?:ul|p|div)>'
    return html.unescape(" ".join(re.findall(pattern, answer.text)))


def _family(pid):
    children = (child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split())
    return {int(pid)}.union(*map(_family, children))


def _kilobytes(pid, file, name):
    return int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text())[1])


@contextmanager
def _memory_watched(leader, every):
    """Samples of the processes' memory together, shared pages counted once."""
    samples, done = [], threading.Event()

    def watch():
        while not done.wait(every):
            with suppress(OSError, TypeError):  # A process ended just then.
                samples.append(1024 * sum(_kilobytes(pid, "smaps_rollup", "Pss") for pid in _family(leader)))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()
