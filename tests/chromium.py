"""Fixtures for the tests that drive the system's Chromium."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1360, "height": 900}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PATIENCE_MS = 30_000


def unavailable(reason):
    """Skips on a machine that lacks something optional, but never in CI, which installs it all."""
    if os.environ.get("PLANO_TESTS_COMPLETE"):
        pytest.fail(reason)
    pytest.skip(reason)


@contextmanager
def chromium(*flags):
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("no Chromium on PATH or in CHROMIUM, so the browser tests cannot run")
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        try:
            yield playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])
        finally:
            # While that loop runs, Django gives this thread a second connection, which is out of reach afterwards.
            connections.close_all()


def _let_the_server_finish():
    """A request that a closed page left behind must not meet the emptying of the database, nor the next test."""
    for thread in threading.enumerate():
        if "process_request_thread" in thread.name:
            thread.join(PATIENCE_MS / 1000)
            assert not thread.is_alive(), "the live server is still answering a browser that has closed"


@pytest.fixture
def browser_flags():
    return []


@pytest.fixture
def new_page(live_server, settings, browser_flags):
    """Opens a page with cookies of its own. A script error or a CSP violation on any page fails the test."""
    settings.PLANO_URL = live_server.url
    faults = []
    with chromium(*browser_flags) as browser:

        def open_page(viewport=DESKTOP):
            page = browser.new_context(base_url=live_server.url, viewport=viewport, locale="es-ES").new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            return page

        yield open_page
    _let_the_server_finish()
    assert faults == []
