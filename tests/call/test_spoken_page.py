"""Chromium's fake microphone, synthetic speech and the real model, whose process lives as long as this module."""

import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    go,
    sign_in,
)
from tests.call.spoken import clip
from tests.call.steps import line, start
from tests.cast import submit
from voice.leads.models import Lead

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
SLOW_MODEL_MS = 120_000
TASTE = "Estilo nórdico, con isla y encimera de mármol."


def load_microphone(file, text):
    """Chromium plays the file from its start each time that the microphone is opened."""
    import numpy as np
    from faster_whisper import decode_audio

    from tests.call.spoken.containers import encode

    speech = decode_audio(io.BytesIO(clip(text))) if text else []
    file.write_bytes(encode(np.concatenate([np.zeros(24_000), speech, np.zeros(16_000)]), "wav"))


def speak(page, file, text):
    """What was heard, and what the agent replies."""
    expect(page.locator(".call-status")).to_have_text("Te escucho")
    page.get_by_role("button", name="Micrófono").click()
    load_microphone(file, text)
    with page.expect_response("**/turns/", timeout=SLOW_MODEL_MS) as reply:
        page.get_by_role("button", name="Micrófono").click()
    said = reply.value.json()["dice"]
    expect(line(page)).to_have_text(said)
    return reply.value.request.post_data_json["texto"], said


def answer(page, file, wordings, reply):
    """A busy machine drops audio, and a customer who is misheard says it again in other words."""
    exchanges = []
    for text in wordings * 2:
        exchanges.append(speak(page, file, text))
        if reply in exchanges[-1][1]:
            return
    pytest.fail(f"The agent never said {reply!r}: {exchanges}")


def test_three_windows_are_talked_over_aloud_corrected_and_found_so(
    real_speech, page, new_page, microphone_file, owner, vocabulary
):
    lead = submit(owner.member.firm, "Solo quiero cambiar las ventanas")
    page.context.grant_permissions(["microphone"])
    load_microphone(microphone_file, "")
    start(page, lead)
    for wordings, reply in [
        (["Sí, acepto.", "Vale, de acuerdo."], "No es una reforma completa"),
        (["Sí, es correcto.", "Eso es, exacto."], "¿Qué calidad"),
        (["Algo intermedio.", "Calidad media."], "¿Cuándo"),
        (["Cuanto antes, por favor."], "presupuesto en mente"),
        (["No sé, unos diez mil."], "10.000 euros"),
        (["Sí, es correcto.", "Eso es, exacto."], "cómo lo quieres"),
        (["Las quiero blancas, y que aíslen bien del ruido."], "¿Cuántas ventanas son?"),
        (["Son tres ventanas."], "Solo esto: 3 ventanas"),
        (["No, perdona, son cuatro ventanas."], "Solo esto: 4 ventanas"),
        (["Sí, es correcto.", "Eso es, exacto."], "Eso es todo"),
    ]:
        answer(page, microphone_file, wordings, reply)

    raw = Lead.objects.get(pk=lead.pk).raw
    assert (raw.calidad, raw.urgencia, raw.presupuesto_target) == ("media", "alta", 10_000_00)
    panel = new_page()
    panel.goto("/panel/")
    sign_in(panel, owner)
    go(panel.get_by_role("link", name=lead.name))
    expect(panel.get_by_text("Transcripción de la llamada")).to_be_visible()
    expect(panel.locator(".turn.cliente").nth(9)).to_be_visible()
    jobs = panel.get_by_role("list", name="Trabajos").get_by_role("listitem")
    expect(jobs).to_have_text([re.compile("Ventana.*4 ud", re.DOTALL)])


def test_the_form_takes_dictation(real_speech, page, microphone_file, firm, vocabulary):
    page.context.grant_permissions(["microphone"])
    load_microphone(microphone_file, TASTE)
    page.goto(f"/r/{firm.slug}/")
    box = page.get_by_label("Cuéntanos cómo lo imaginas")
    box.fill("Es un ático.")
    page.get_by_role("button", name="Dictar").click()
    expect(page.get_by_text("Revisa el texto")).to_be_visible(timeout=SLOW_MODEL_MS)
    assert box.input_value().lower().startswith("es un ático. estilo nórdico")
