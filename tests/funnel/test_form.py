from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from plano.catalog.models import Recipe
from plano.firms.models import Firm
from tests.cast import KITCHEN_TEXT
from tests.funnel.pictures import located_photo
from tests.panel.forms import as_shown
from voice.funnel.instant_range import instant_range
from voice.leads.models import Lead
from voice.leads.tasks import finish_lead
from voice.preferences.wire import preferences_to_wire
from voice.quotes.editing import Editor, update_quote

ANSWERS = {
    "tipo": "cocina",
    "m2": "12,5",
    "provincia": "28",
    "taste_text": KITCHEN_TEXT,
    "target": "12.000 €",
    "name": "Cliente de Prueba",
    "phone": "600 00 00 00",
    "presupuesto": "on",
    "key": "una-clave-aleatoria-de-prueba",
}


@pytest.fixture
def send(client, firm, vocabulary):
    return lambda **changes: client.post("/r/prueba/", ANSWERS | changes, follow=True)


def test_ordinary_input_makes_a_priced_lead_and_shows_no_price(send):
    page = send(**{"otras-TOTAL_FORMS": 2, "otras-INITIAL_FORMS": 0, "otras-0-tipo": "bano", "otras-0-m2": "4"})
    lead = Lead.objects.get()
    assert (lead.m2_suelo, lead.presupuesto_target, lead.phone) == (Decimal("12.5"), 1_200_000, "+34600000000")
    assert lead.quote.conceptos.filter(key="bano.inodoro").exists()
    assert "Gracias, Cliente de Prueba" in page.text
    assert "€" not in page.text


@pytest.mark.parametrize(
    "typed", ["unos 12 mil", "12k", "doce mil euros", "12,000", "10.000-12.000", "entre 9 y 12 mil"]
)
def test_a_target_may_be_said_loosely(send, typed):
    send(target=typed)
    assert Lead.objects.get().presupuesto_target == 1_200_000


def test_the_firm_can_turn_on_an_instant_range(send, firm):
    firm.instant_range = True
    firm.save()
    assert "Horquilla orientativa" in send().text


def test_each_purpose_has_its_own_consent_and_the_rebuilt_transcript_gives_none(send):
    send(llamada="on")
    lead = Lead.objects.get()
    assert {c.purpose: c.granted for c in lead.consents.all()} == {
        "presupuesto": True,
        "llamada": True,
        "comercial": False,
    }
    assert [turn["speaker"] for turn in lead.form_transcript[:2]] == ["agente", "agente"]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("m2", "mucho", "Superficie (m²)</a>: Escribe una cifra"),
        ("m2", "2001", "No puede ser más de 2.000"),
        ("phone", "12", "Teléfono</a>: Escribe un teléfono"),
        ("target", "-5", "No puede ser menos de 0,00"),
        ("target", "5.000 la cocina y 9.000 el baño", "Escribe un importe"),
        ("taste_text", "a" * 5001, "5000"),
        ("presupuesto", "", "Sin este permiso"),
        ("photos", SimpleUploadedFile("plano.pdf", b"%PDF"), "«plano.pdf» no es una imagen"),
    ],
    ids=range(8),
)
def test_bad_input_is_named_and_what_was_typed_is_kept(send, field, typed, message):
    page = send(**{field: typed})
    assert message in page.text
    assert 'value="Cliente de Prueba"' in page.text
    assert not Lead.objects.exists()


def test_too_many_rooms_are_refused(send):
    assert "caben 20 como mucho" in send(**{"otras-TOTAL_FORMS": 5000, "otras-INITIAL_FORMS": 0}).text


@pytest.mark.parametrize(
    "typed", ["3x4", "3 × 4 m", "4 por 3", "4 de largo por 3 de ancho", "300x400 cm", "unos 12", "10-14"]
)
def test_an_area_may_be_given_by_its_sides_or_loosely(send, typed):
    send(m2=typed, **{"otras-TOTAL_FORMS": 1, "otras-INITIAL_FORMS": 0, "otras-0-tipo": "bano", "otras-0-m2": typed})
    raw = Lead.objects.get().raw
    assert (raw.m2_suelo, raw.otras_estancias[0].m2) == (12, 12)


def test_pressing_twice_makes_one_lead_and_a_changed_answer_corrects_it(send):
    assert (
        send(photos=[located_photo()], comercial="on").redirect_chain
        == send(photos=[located_photo()], comercial="on").redirect_chain
    )
    total = Lead.objects.get().quote.total
    assert "Hemos corregido" in send(m2="20", phone="600 00 00 01", photos=[located_photo()]).text
    lead = Lead.objects.get()
    assert (lead.m2_suelo, lead.phone, lead.photos.count()) == (20, "+34600000001", 1)
    assert lead.quote.total > total
    assert not lead.consents.filter(purpose="comercial").last().granted


@pytest.mark.parametrize("changes", [{"tipo": "bano"}, {"name": "Otra Persona", "phone": "600 00 00 01"}])
def test_going_back_for_another_job_or_person_leaves_the_first_lead_alone(send, changes):
    send(), send(**changes), send(**changes)
    assert [lead.name == ANSWERS["name"] and lead.tipo_reforma == "cocina" for lead in Lead.objects.all()] == [
        False,
        True,
    ]


def test_a_lead_that_the_firm_has_worked_on_is_not_corrected(send, owner):
    send()
    update_quote(Lead.objects.get().quote, Editor(owner), "Descuento", discount_percent=5)
    send(m2="20")
    assert [lead.m2_suelo for lead in Lead.objects.all()] == [20, Decimal("12.5")]


def test_a_photo_sent_again_is_kept_once(send, client):
    send()
    lead = Lead.objects.get()
    for _ in range(2):
        assert (
            client.post(reverse("funnel:api-photos", args=[lead.token]), {"fotos": located_photo()}).status_code == 201
        )
    assert lead.photos.count() == 1


def test_the_same_phone_never_finds_an_earlier_lead(send):
    assert send().redirect_chain != send(key="otra-clave-aleatoria-de-prueba").redirect_chain


def test_a_lead_is_saved_when_pricing_fails_and_its_job_prices_it_once(send, settings, panel):
    working, settings.PLANO_EXTRACTOR = settings.PLANO_EXTRACTOR, "no.such.Extractor"
    assert "Gracias" in send().text
    lead = Lead.objects.get()
    assert "No hemos podido calcular" in panel.get(f"/panel/solicitudes/{lead.pk}/").text
    settings.PLANO_EXTRACTOR = working
    finish_lead.call(lead.pk)
    finish_lead.call(lead.pk)
    lead = Lead.objects.get()
    assert (lead.pricing_failed, lead.snapshots.count(), lead.quote.events.count()) == (False, 1, 1)


def test_photos_stand_upright_and_lose_their_place(send):
    heic = SimpleUploadedFile("IMG.HEIC", Path(__file__).with_name("located.heic").read_bytes())
    send(photos=[located_photo(), heic])
    stored = [Image.open(photo.image) for photo in Lead.objects.get().photos.all()]
    assert [(image.format, image.size, dict(image.getexif())) for image in stored] == [
        ("JPEG", (40, 60), {}),
        ("JPEG", (64, 96), {}),
    ]


def test_an_oversized_request_is_refused_by_its_declared_length(client, firm):
    assert client.post("/r/prueba/", {}, CONTENT_LENGTH=str(2**31)).status_code == 413


def jobs():
    return {job.key for job in Lead.objects.get().quote.preferences.actuaciones}


def test_a_partial_request_is_the_ticked_trades_and_what_the_text_adds(send):
    send(tipo="salon", extension="parcial", trabajos=["pintar", "pintar"], taste_text="Poner 4 enchufes")
    lead = Lead.objects.get()
    assert (lead.extension, lead.trabajos, jobs()) == ("parcial", ["pintar"], {"pintar", "punto_electrico"})


def test_asking_for_the_whole_beats_the_text(send):
    send(tipo="bano", extension="completa", taste_text="Cambiar la mampara")
    assert jobs() == {"reforma_bano", "mampara"}


@pytest.mark.parametrize(
    ("tipo", "trade"), [("terraza", "impermeabilizar"), ("tejado", "tejado"), ("fachada", "pintar_fachada")]
)
def test_an_outside_job_is_measured_by_the_area_given(send, tipo, trade):
    send(tipo=tipo, m2="40", extension="parcial", trabajos=[trade], taste_text="")
    (job,) = preferences_to_wire(Lead.objects.get().quote.preferences)["actuaciones"]
    assert (job["key"], job["cantidad"]) == (trade, 40)


def test_only_the_firms_common_trades_can_be_ticked(send, client):
    painting = Recipe.objects.get(key="pintar")
    painting.active = False
    painting.save()
    page = client.get("/r/prueba/").text
    assert [f'value="{key}"' in page for key in ("suelo", "pintar", "vinoteca")] == [True, False, False]
    assert "ya no se ofrece" in send(trabajos=["pintar"]).text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Pintar el salón", True),
        ("Pintar el salón y quitar un nido de avispas", False),
        ("Quitar un nido de avispas", False),
    ],
)
def test_no_range_is_shown_while_something_is_por_valorar(send, firm, text, shown):
    Firm.objects.update(instant_range=True)
    assert ("Horquilla" in send(tipo="salon", extension="parcial", taste_text=text).text) == shown


def test_no_range_is_shown_for_an_extent_that_is_assumed(send, firm):
    Firm.objects.update(instant_range=True)
    send(extension="completa")
    lead = Lead.objects.get()
    assert instant_range(lead)
    lead = Lead.objects.get()
    lead.quote.preferences_data = preferences_to_wire(replace(lead.quote.preferences, assumed=True))
    assert instant_range(lead) is None


def test_the_firm_starts_a_partial_quote_and_later_ticks_another_trade(panel, vocabulary):
    answers = {"name": "Ana", "tipo_reforma": "salon", "extension": "parcial", "trabajos": ["pintar"]}
    panel.post(reverse("panel:new-lead"), answers)
    assert jobs() == {"pintar"}
    lead = Lead.objects.get()
    url = reverse("panel:lead-client", args=[lead.pk])
    shown = as_shown(panel.get(url).context["form"])
    panel.post(url, shown | {"trabajos": [*shown["trabajos"], "suelo"], "revision": lead.quote.revision})
    assert jobs() == {"pintar", "suelo"}
