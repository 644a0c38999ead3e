"""What people wait for, each through the interface that they use, on a flat and on ten times that."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from plano.catalog.models import CatalogItem
from tests.bench.imports import as_csv, price_list
from tests.call.caller import Caller
from tests.cast import signed_in
from tests.offers.sent import fresh
from tests.panel.forms import as_shown
from tests.panel.sheet import HTMX
from voice.changes import requests
from voice.leads.models import Lead
from voice.quotes.budgets import budget_of

PAGE, FLATS_PAGE, PDF, QUALITIES = 10, 5, 15, 15
"""The most that each may take, in lists of leads."""
TEXT = (
    "Reforma integral de estilo nórdico, con isla, encimera de mármol y parquet en espiga. "
    "Cambiar cuatro ventanas y poner dos armarios empotrados. "
)
CHANGE = "quita la isla y añade dos radiadores"
SEARCH = "depa en renta en la Narvarte, 2 recs, máx 18 mil, con balcón. "
PRICE_LIST = 200
"""The rows of an ordinary supplier's list."""


@dataclass(frozen=True)
class Action:
    name: str
    target: int
    prepare: Callable
    """Does what is not timed, and gives the request that is."""


def submission(flats):
    """Each flat is 80 m², and costs more than its owner hopes."""
    flat = {"tipoReforma": "integral", "m2Suelo": 80}
    return flat | {
        "otrasEstancias": [flat] * (flats - 1),
        "tasteText": TEXT * flats,
        "presupuestoTarget": 40_000_00 * flats,
        "nombre": "Cliente de Prueba",
        "telefono": "600 00 00 00",
        "email": "cliente@example.com",
        "consentimientos": {"presupuesto": True},
    }


def upload(name, content):
    """A file that has been previewed, as the browser sends it again with each step."""
    return {"file": SimpleUploadedFile(name, content), "digest": hashlib.sha256(content).hexdigest()}


class Job:
    """One lead, and the people who act on it."""

    words = (f"zorbo{'bcdfglmnprst'[n % 12]}a{'bcdfglmnprst'[n // 12]}o" for n in count())

    def __init__(self, panel, flats):
        self.panel, self.customer, self.flats, self.figures = panel, Client(), flats, count(2)
        self.portal = Client(headers={"Authorization": f"Bearer {keys.issue(ApiKey(name='prueba'))}"})
        self.admin = signed_in(User.objects.create_superuser(f"admin{flats}"))
        self.lead = self.new_lead()
        self.row = self.lead.quote.conceptos.first().pk
        self.asked = self.new_lead()
        requests.ask(self.asked, CHANGE)
        self.sent = self.new_lead()
        self.send(self.sent)()

    def submit(self):
        return self.customer.post("/api/v1/firms/prueba/leads/", submission(self.flats), "application/json")

    def new_lead(self):
        return Lead.objects.get(token=self.submit().json()["token"])

    def url(self, name, *more):
        return reverse(name, args=[self.lead.pk, *more])

    def get(self, name, *more, headers=None, **query):
        return lambda: self.panel.get(self.url(name, *more), query, headers=headers)

    def post(self, name, data, *more, **options):
        return lambda: self.panel.post(self.url(name, *more), data, **options)

    def save(self, page, forms=("form",), **changes):
        context = self.panel.get(self.url(page)).context
        return self.post(page, as_shown(*(context[form] for form in forms)) | changes)

    def resize(self):
        room = self.panel.get(self.url("panel:lead-rooms")).context["formset"][0]
        return self.save("panel:lead-rooms", ["formset"], **{room["m2"].html_name: next(self.figures)})

    def add_job(self):
        address = reverse("panel:job-add", args=[self.new_lead().pk])
        return lambda: self.panel.post(address, {"receta": "radiadores"}, headers=HTMX)

    def apply_quality(self):
        address = reverse("panel-changes:qualities", args=[(lead := self.new_lead()).pk])
        step = next(step for _, step in self.panel.get(address).context["qualities"] if step)
        return lambda: self.panel.post(address, {"revision": lead.quote.revision, "paso": step.id})

    def ask_for_change(self):
        self.send(lead := self.new_lead())()
        address = reverse("changes:request", args=[lead.versions.get().token])
        return lambda: self.customer.post(address, {"text": CHANGE}, follow=True)

    def hang_up(self):
        (caller := Caller(self.new_lead())).call("sí, acepto", "sí", "premium")
        return lambda: caller.post("hang-up/")

    def send(self, lead):
        data = {"revision": fresh(lead).quote.revision, "last_version": lead.versions.count(), "qualities": "on"}

        def request():
            answer = self.panel.post(reverse("sending:send", args=[lead.pk]), data)
            assert lead.versions.count() > data["last_version"]
            return answer

        return request

    def offer(self, name, *more):
        address = reverse(name, args=[self.sent.versions.first().token, *more])
        return lambda: self.customer.get(address)

    def accept(self):
        self.send(lead := self.new_lead())()
        version = lead.versions.get()
        shown = as_shown(self.customer.get(address := f"/presupuesto/{version.token}/").context["form"])
        data = shown | {"answer": "accepted", "name": "Cliente de Prueba", "total": version.total, "version": 1}

        def request():
            answer = self.customer.post(address, data)
            assert lead.versions.get().is_accepted
            return answer

        return request

    def confirm_change(self):
        requests.ask(lead := self.new_lead(), CHANGE)
        ((asked, proposal),) = self.panel.get(reverse("panel-changes:changes", args=[lead.pk])).context["pending"]
        data = {"revision": fresh(lead).quote.revision, "paso": [step.id for step in proposal.steps]}
        return lambda: self.panel.post(reverse("panel-changes:decide", args=[lead.pk, asked.pk]), data)

    def turn(self, *answers):
        caller = Caller(self.new_lead())
        state = caller.call(*answers[:-1])
        return lambda: caller.post("turns/", {"turno": state["turno"], "texto": answers[-1]})

    def phrase(self):
        return {"phrases": next(self.words), "meaning": "elemento:isla_cocina"}

    def interpret(self):
        search = {"text": SEARCH * self.flats, "locale": "es-MX", "context": {"surface": "wall"}}
        return lambda: self.portal.post("/api/v1/interpret/", search, "application/json")

    def post_form(self):
        data = {"tipo": "integral", "m2": 80, "provincia": "28", "taste_text": TEXT * self.flats}
        data |= {"name": "Cliente de Prueba", "phone": "600 00 00 00", "presupuesto": "on"}
        data |= {"key": f"una-clave-de-prueba-{self.flats}-{next(self.figures)}"}
        data |= {"otras-TOTAL_FORMS": self.flats - 1, "otras-INITIAL_FORMS": 0}
        for number in range(self.flats - 1):
            data |= {f"otras-{number}-tipo": "integral", f"otras-{number}-m2": 80}
        return _redirected(lambda: self.customer.post(reverse("funnel:form", args=["prueba"]), data))

    def measurements(self, **answers):
        """The flat's own lines, as a table with no prices."""
        rows = [(line.label, line.unidad, line.cantidad) for line in budget_of(self.lead.quote).lines]
        data = upload("obra.csv", as_csv([("Concepto", "Ud", "Cantidad"), *rows])) | answers
        return lambda: self.panel.post(reverse("takeoffs:load"), data)

    def load_measurements(self):
        return _redirected(self.measurements(confirm=1, name="Estudio de muestra", own_prices="si", overheads="no"))

    def settle(self):
        address = self.load_measurements()().url
        assert address.endswith("/valorar/")
        return lambda: self.panel.get(address, headers=HTMX)

    def prices(self, **answers):
        """Every price differs from the last list's, and the firm keeps nothing of a longer one."""
        rows = price_list(PRICE_LIST * self.flats, rise=next(self.figures))
        CatalogItem.objects.filter(codigo__startswith="R-").exclude(codigo__in=[row[0] for row in rows]).delete()
        data = upload("tarifa.csv", as_csv(rows)) | answers
        return lambda: self.panel.post(reverse("imports:upload"), data | {"fitting": "supply"})

    def apply_prices(self):
        return _redirected(self.prices(confirm=1))

    def submit_after_prices(self):
        self.apply_prices()()
        return self.submit


def _redirected(request):
    """For a page that answers a refusal with itself."""

    def checked():
        answer = request()
        assert answer.status_code == 302
        return answer

    return checked


def _admin_list(model):
    return lambda job: lambda: job.admin.get(reverse(f"admin:{model}_changelist"))


def _at(name, *args):
    return lambda job: lambda: job.panel.get(reverse(name, args=args))


def _posted(name, data):
    return lambda job: lambda: job.panel.post(reverse(name), data(job))


ACTIONS = [
    # These read the latest leads, so they come before the other actions add theirs.
    Action("the workbench's queue", PAGE, _at("workbench:queue")),
    Action("trying a sentence", PAGE, _posted("workbench:try", lambda job: {"text": TEXT * job.flats, "tipo": "otro"})),
    Action("the workbench's preview", PAGE, _posted("workbench:add", Job.phrase)),
    Action("teaching a phrase", PAGE, lambda job: job.post("workbench:teach", job.phrase())),
    Action("a lead's page", FLATS_PAGE, lambda job: job.get("panel:lead")),
    Action("Calidades", QUALITIES, lambda job: job.get("panel-changes:qualities")),
    Action(
        "Cambios, with a request",
        PAGE,
        lambda job: lambda: job.panel.get(reverse("panel-changes:changes", args=[job.asked.pk])),
    ),
    Action("applying a quality", QUALITIES, Job.apply_quality),
    Action("confirming a change", PAGE, Job.confirm_change),
    Action(
        "saving a cell",
        PAGE,
        lambda job: job.post("panel:concepto-cell", {"cantidad": next(job.figures)}, job.row, headers=HTMX),
    ),
    Action("a line's form", PAGE, lambda job: job.get("panel:concepto-edit", job.row, headers=HTMX)),
    Action("searching for a line", PAGE, lambda job: job.get("panel:concepto-search", q="pintura")),
    Action("searching for a job", PAGE, lambda job: job.get("panel:job-search", q="radiador")),
    Action("adding a job", PAGE, Job.add_job),
    Action("Estancias", PAGE, lambda job: job.get("panel:lead-rooms")),
    Action("saving a room", PAGE, Job.resize),
    Action("saving Condiciones", PAGE, lambda job: job.save("panel:lead-terms", notes=f"Nota {next(job.figures)}")),
    Action("saving the client", PAGE, lambda job: job.save("panel:lead-client", address=f"Mayor {next(job.figures)}")),
    Action("Recalcular", PAGE, lambda job: job.post("panel:lead-reprice", {})),
    Action("Duplicar", PAGE, lambda job: job.save("panel:lead-duplicate", ["form", "terms"], name="Otra Persona")),
    Action("a lead's history", PAGE, lambda job: job.get("panel:lead-history")),
    Action("the draft as PDF", PDF, lambda job: job.get("panel:lead-document", "pdf")),
    Action("the draft as XLSX", PAGE, lambda job: job.get("panel:lead-document", "xlsx")),
    Action("the draft as BC3", PAGE, lambda job: job.get("panel:lead-document", "bc3")),
    Action("the Enviar tab", PAGE, lambda job: job.get("sending:send")),
    Action("sending, with three qualities", PDF, lambda job: job.send(job.sent)),
    Action("the client's page", PAGE, lambda job: job.offer("offers:page")),
    Action("the client's three qualities", PAGE, lambda job: job.offer("changes:qualities")),
    Action("the client's request for changes", PAGE, Job.ask_for_change),
    Action("accepting", PAGE, Job.accept),
    Action("the public form", PAGE, _at("funnel:form", "prueba")),
    Action("posting the public form", PAGE, Job.post_form),
    Action("submitting a lead by REST", PAGE, lambda job: job.submit),
    Action("a turn of a call", PAGE, lambda job: job.turn("sí, acepto", "sí", "premium")),
    Action("ending a call", PAGE, Job.hang_up),
    Action("interpret by REST", PAGE, Job.interpret),
    Action(
        "a new quote in the panel",
        PAGE,
        _posted("panel:new-lead", lambda job: {"name": "Cliente", "m2_suelo": 80, "taste_text": TEXT * job.flats}),
    ),
    Action(
        "previewing a price rise",
        PAGE,
        _posted("panel:raise-prices", lambda job: {"percent": 3, "groups": ["items", "works", "recipes", "ajustes"]}),
    ),
    Action("Seguimiento", PAGE, _at("sending:pipeline")),
    Action("Precios: Artículos", PAGE, _at("panel:items")),
    Action("Precios: Obra", PAGE, _at("panel:works")),
    Action("Precios: Trabajos", PAGE, _at("panel:recipes")),
    Action("the admin's leads", PAGE, _admin_list("leads_lead")),
    Action("the admin's items", PAGE, _admin_list("catalog_catalogitem")),
    Action("the admin's lexicon", PAGE, _admin_list("lexicon_lexiconentry")),
    Action("previewing measurements", PAGE, Job.measurements),
    Action("loading measurements", PAGE, Job.load_measurements),
    Action("candidates for measurements", PAGE, Job.settle),
    # These change the firm's prices, so they come last.
    Action("previewing a price list", PAGE, Job.prices),
    Action("applying a price list", PAGE, Job.apply_prices),
    Action("a lead after a price list", PAGE, Job.submit_after_prices),
]
