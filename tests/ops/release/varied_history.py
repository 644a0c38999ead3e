"""What the first release was put through to make varied.zip: every kind of limit, room and change that it stored."""

from django.contrib.auth.models import User
from django_scopes import scope

from plano.firms.models import Firm
from tests.cast import submit
from tests.offers.sent import answer, change, fresh, send
from voice.changes.qualities import frozen_qualities
from voice.changes.requests import ask, confirm
from voice.changes.trials import Trials
from voice.leads.models import Lead
from voice.leads.orchestrator import reject_detection
from voice.leads.own_quotes import duplicate_lead, start_quote
from voice.quotes.editing import Editor, edit_concepto, remove_concepto, update_quote

BATHROOM = {"tipoReforma": "bano", "m2Suelo": 4}
FLAT = {"tipoReforma": "integral", "m2Suelo": 80}


def confirmed(lead, text):
    ask(lead, text)
    lead = fresh(lead)
    confirm(lead.change_requests.first(), lead, Editor(), Trials(lead.quote).propose(text, from_firm=True).steps)


def edit(lead, key, **values):
    edit_concepto(fresh(lead).quote.conceptos.get(key=key), Editor(), values)


def room(id, tipo, nombre="", **measures):
    return {"id": id, "tipo": tipo, "nombre": nombre} | dict.fromkeys(["m2", "largo", "ancho", "alto"]) | measures


def main():
    firm, owner = Firm.objects.get(), User.objects.get()
    owner.set_unusable_password()
    owner.save()
    with scope(firm=firm):
        painted = submit(firm, "Solo pintar, en blanco", **FLAT)
        edit(painted, "salon.pintura", precioUnitario=1_100)
        ask(fresh(painted), "Añade dos radiadores", send(painted))

        kept_floor = submit(firm, "El suelo se queda. Los muebles los compro yo. Con isla y encimera de mármol")
        ask(kept_floor, "sin isla")

        bath = submit(firm, "Ducha de obra y mampara, el váter se queda. No sé si toallero", **BATHROOM)
        edit(bath, "mampara", label="Mampara a medida", precioUnitario=61_000)
        remove_concepto(fresh(bath).quote.conceptos.get(key="obra.limpieza"), Editor())
        version = answer(send(bath, frozen_qualities(fresh(bath).quote)), picks=["toallero_radiador"])
        ask(fresh(bath), "Sin mampara", version)

        measured = submit(firm, "Con isla. En el baño, grifería negra", otrasEstancias=[BATHROOM], provincia="28")
        rooms = [
            room("cocina", "cocina", largo=4, ancho=3.2, alto=2.8),
            room("bano", "bano", "Baño de invitados", m2=3.5),
            room("otro-a1b2c3", "otro", "Despacho", m2=9),
        ]
        update_quote(measured.quote, Editor(owner), "Cambia las estancias", rooms=rooms)
        ask(fresh(measured), "quita el baño")

        changed = submit(firm)
        for text in (
            "sin isla y con suelo laminado",
            "añade el baño, de 4 metros, con mampara",
            "el tabique no lo tiramos",
            "es un cuarto sin ascensor",
            "quita la fontanería",
            "quita el contenedor",
            "mejor la encimera de granito",
            "hazle un 5 % de descuento",
            "calidad premium",
        ):
            confirmed(changed, text)
        reject_detection(fresh(changed), "estiloRender", "nordico", owner)
        duplicate_lead(fresh(changed), {"name": "Otro Cliente de Prueba"}, owner)
        ask(fresh(changed), "añade una vinoteca")

        flat = submit(firm, "Parquet en espiga, dos armarios empotrados, ventanas nuevas y un toldo", **FLAT)
        confirmed(flat, "quita los baños")
        confirmed(flat, "una ventana menos")
        ask(fresh(flat), "quita un armario empotrado")

        submit(firm, "Solo la cocina, y tirar dos tabiques. Sin porcelánico", tipoReforma="integral", m2Suelo=60)
        submit(firm, "Solo cambiar la encimera por una de cuarzo", m2Suelo=None)
        submit(firm, "Solo cambiar las ventanas", tipoReforma="salon", m2Suelo=20)
        submit(firm, "", tipoReforma="dormitorio", estructural=True)
        submit(firm, "Solo quiero un toldo", tipoReforma="otro")

        blank = Lead(firm=firm, name="Cliente Propio", tipo_reforma="bano")
        start_quote(blank, from_nothing=True)
        change(blank)
