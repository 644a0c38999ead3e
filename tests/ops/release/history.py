"""A few days of a sample firm, with one of everything that a budget can go through."""

from decimal import Decimal
from io import BytesIO

from django.contrib.auth.models import User
from django_scopes import scope
from PIL import Image

from interpretation.lexicon.editing import teach
from plano.catalog.models import UnitPrice
from plano.catalog.services import raise_prices
from plano.firms.models import Firm
from tests.cast import submit
from tests.offers.sent import answer, change, fresh, send, set_terms
from voice.call import services as calls
from voice.changes.qualities import frozen_qualities
from voice.changes.requests import ask
from voice.leads.orchestrator import reject_detection
from voice.leads.own_quotes import duplicate_lead
from voice.quotes.editing import Editor, edit_concepto, remove_concepto


def main():
    firm, owner, photo = Firm.objects.get(), User.objects.get(), BytesIO()
    owner.set_unusable_password()
    owner.save()
    Image.new("RGB", (16, 12), "teal").save(photo, "JPEG")
    with scope(firm=firm):
        kitchen = submit(firm, photos=[photo.getvalue()], provincia="28", presupuestoTarget=1_500_000)
        first, second, *_ = kitchen.quote.conceptos.all()
        edit_concepto(first, Editor(owner), {"cantidad": 2.5, "precioUnitario": 12_345})
        remove_concepto(second, Editor(owner))
        option = change(kitchen, opcional=True)
        set_terms(kitchen, discount_percent=Decimal("7.5"))
        accepted = answer(send(kitchen, frozen_qualities(fresh(kitchen).quote)), picks=[option])
        ask(fresh(kitchen), "Mejor sin isla", accepted)
        duplicate_lead(fresh(kitchen), {"name": "Otro Cliente de Prueba", "provincia": "35"}, owner)

        raise_prices(firm, Decimal(5), owner, groups=[UnitPrice.objects.all()], recipes=[])
        teach(firm, owner, "elemento", "vinoteca", ["cava de botellas"])
        rooms = [{"tipoReforma": "bano", "m2Suelo": 4.5}]
        flat = submit(firm, "Con isla, cava de botellas y un toldo", calidad="premium", otrasEstancias=rooms)
        reject_detection(flat, "elementos", "isla_cocina", owner)
        answer(send(flat), "refused")

        called = submit(firm, "", tipoReforma="bano", m2Suelo=5, provincia="08")
        calls.start_call(called)
        for turn, words in enumerate(["Sí, acepto", "Calidad media, con plato de ducha y mampara"]):
            calls.take_turn(fresh(called), turn, words)
        calls.end_call(fresh(called))
