from decimal import Decimal

import pytest
from django.urls import reverse

from interpretation.lexicon.editing import teach
from panel.documents import render
from plano.catalog.book import prices_changed
from plano.catalog.models import Recipe, RecipeStep
from tests.cast import signed_in, submit
from tests.documents.test_pdf import squeezed, text_of
from tests.offers.sent import answer, fresh, send
from tests.panel.test_leads import fill
from voice.leads.offers import offer_for
from voice.leads.orchestrator import price_lead
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, edit_concepto
from voice.quotes.reconciliation import ORPHANED

FLAT = {"tipoReforma": "integral", "m2Suelo": 70, "extension": "parcial"}
NEST = "Quitar un nido de avispas"


@pytest.fixture
def works(firm, vocabulary):
    return submit(firm, "Pintar todo el piso y poner 4 enchufes en el salón", **FLAT)


def post(panel, lead, name, **data):
    return panel.post(reverse(f"panel:{name}", args=[lead.pk]), data, follow=True)


def page_of(panel, lead, **query):
    return panel.get(reverse("panel:lead", args=[lead.pk]), query)


def jobs(page):
    return {shown.job.id: shown for shown in page.context["jobs"]}


def lines(lead):
    return {line.key: line for line in budget_of(fresh(lead).quote).partidas}


def test_the_jobs_and_the_site_costs_add_up_by_job_as_by_chapter(panel, works):
    page = page_of(panel, works, por="trabajo")
    groups, subtotal = [group for group, _ in page.context["groups"]], page.context["budget"].subtotal
    assert [group["title"] for group in groups] == ["Pintura", "Enchufe, interruptor o punto de luz", "Gastos de obra"]
    assert sum(group["importe"] for group in groups) == subtotal
    assert sum(each.importe for each in (*page.context["jobs"], *page.context["of_no_job"])) == subtotal
    assert page_of(panel, works).context["by_job"]
    assert sum(group["importe"] for group, _ in page_of(panel, works, por="capitulo").context["groups"]) == subtotal


def test_a_quantity_is_typed_outlives_a_new_reading_and_goes_back_to_being_measured(panel, works):
    measured = jobs(page_of(panel, works))["pintar"]
    post(panel, works, "job-change", trabajo="pintar", cantidad="120,5")
    price_lead(fresh(works), todays_prices=True)
    assert sum(line.cantidad for line in jobs(page_of(panel, works))["pintar"].lines) == Decimal("120.5")
    assert jobs(post(panel, works, "job-change", trabajo="pintar", cantidad=""))["pintar"].importe == measured.importe


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("job-change", {"trabajo": "punto_electrico", "cantidad": "2,5"}, "va por unidades enteras"),
        ("job-change", {"trabajo": "punto_electrico", "cantidad": "201"}, "hasta 200"),
        ("job-change", {"trabajo": "pintar", "cantidad": "mucho"}, "Escribe una cifra"),
        ("job-change", {"trabajo": "pintar", "cantidad": "0"}, "No puede ser menos"),
        ("job-change", {"trabajo": "toldo", "accion": "quitar"}, "ya no está"),
        ("job-change", {"trabajo": "punto_electrico", "cantidad": "6", "shown": '{"cantidad": "3"}'}, "Otra persona"),
        ("job-add", {"receta": "nada"}, "Elige un trabajo"),
        ("job-add", {"receta": "pintar"}, "ya está en el presupuesto"),
        ("job-add", {"receta": "toldo", "estancia": "garaje"}, "Esa estancia ya no está"),
        ("lead-extent", {"extension": "media"}, "Elige entre"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(panel, works, name, data, cause):
    assert cause in post(panel, works, name, **data).text
    assert fresh(works).quote.revision == works.quote.revision


def test_a_job_goes_with_its_edited_lines_and_comes_back_with_them(panel, works):
    edit_concepto(works.quote.conceptos.get(key="salon.pintura"), Editor(), {"precioUnitario": 1_234})
    before = lines(works)
    page = post(panel, works, "job-change", trabajo="pintar", accion="quitar")
    assert (list(jobs(page)), [key for key in lines(works) if "pintura" in key]) == (["punto_electrico"], [])
    panel.post(reverse("workbench:reject", args=[works.pk]), {"restore": "actuaciones:pintar"})
    assert lines(works) == before


@pytest.mark.parametrize(
    ("query", "first"),
    [("GOTELÉ", "quitar_gotele"), ("váter", "inodoro"), ("mamp", "mampara"), ("poner un toldo", "toldo")],
)
def test_a_job_is_found_by_its_label_or_by_what_customers_call_it(panel, works, query, first):
    assert panel.get(reverse("panel:job-search", args=[works.pk]), {"q": query}).context["recipes"][0].key == first


def test_the_search_knows_the_firms_own_phrases_and_not_its_withdrawn_jobs(panel, works, owner):
    def found(query):
        return [
            each.key
            for each in panel.get(reverse("panel:job-search", args=[works.pk]), {"q": query}).context["recipes"]
        ]

    teach(works.firm, owner, "elemento", "toldo", ["zumbela"])
    assert found("zumbela") == ["toldo"]
    Recipe.objects.filter(key="toldo").update(active=False)
    prices_changed(works.firm.pk)
    assert (found("zumbela"), found("")) == ([], [])


def test_a_job_is_added_where_it_is_usually_done_or_in_the_room_chosen(panel, works):
    post(panel, works, "job-add", receta="mampara")
    added = jobs(post(panel, works, "job-add", receta="suelo", estancia="dormitorio"))
    assert (added["mampara"].rooms, added["suelo"].rooms) == ("Baño", "Dormitorio")
    assert fresh(works).quote.total > works.quote.total + added["mampara"].importe + added["suelo"].importe


@pytest.mark.parametrize(
    ("there", "back", "job"),
    [
        ({"completa": "bano"}, {"parcial": "bano"}, "reforma_bano"),
        ({"extension": "completa"}, {"extension": "parcial"}, "reforma_integral"),
    ],
)
def test_the_extent_is_switched_in_one_step_and_back_with_manual_edits_kept(panel, works, there, back, job):
    edit_concepto(works.quote.conceptos.get(key="salon.pintura"), Editor(), {"precioUnitario": 1_234})
    before = lines(works)
    assert jobs(post(panel, works, "lead-extent", **there))[job].importe > 3_000_00
    assert lines(works)["salon.pintura"].precio_unitario == 1_234
    post(panel, works, "lead-extent", **back)
    assert lines(works) == before


def test_an_edited_line_of_a_renovation_that_is_switched_off_stays_flagged(panel, lead):
    edit_concepto(lead.quote.conceptos.get(key="cocina.solado"), Editor(), {"precioUnitario": 1_234})
    assert ORPHANED in post(panel, lead, "lead-extent", extension="parcial").text
    assert (lines(lead)["cocina.solado"].origen, "cocina.alicatado" in lines(lead)) == ("manual", False)


def test_a_room_has_its_own_size_height_and_quality(panel, firm, vocabulary):
    lead = submit(firm, "", otrasEstancias=[{"tipoReforma": "bano", "m2Suelo": 4}])
    before, url = lines(lead), reverse("panel:lead-rooms", args=[lead.pk])
    fill(panel, url, "formset", **{"estancias-1-m2": "9", "estancias-1-alto": "3", "estancias-1-calidad": "premium"})
    after = lines(lead)
    assert (after["bano.solado"].cantidad, after["bano.alicatado"].cantidad) == (9, Decimal("35.3"))
    assert after["bano.inodoro"].rate.ref.endswith("premium")
    assert all(after[key] == line for key, line in before.items() if key.startswith("cocina."))


def test_a_room_is_added_like_the_others_and_removed_with_its_jobs(panel, lead):
    url, row = reverse("panel:lead-rooms", args=[lead.pk]), len(lead.quote.preferences.rooms)
    new = {"estancias-TOTAL_FORMS": row + 1, f"estancias-{row}-tipo": "bano", f"estancias-{row}-m2": "4"}
    assert jobs(fill(panel, url, "formset", **new))["reforma_bano"].job.cantidad == 4
    fill(panel, url, "formset", **{f"estancias-{row}-DELETE": "on"})
    assert fresh(lead).quote.total == lead.quote.total


def test_a_change_reprices_only_the_jobs_that_it_touches_until_todays_prices_are_asked_for(panel, works):
    RecipeStep.objects.filter(recipe__key="pintar").update(factor=2)
    prices_changed(works.firm.pk)
    painting = jobs(page_of(panel, works))["pintar"].importe
    assert jobs(post(panel, works, "job-change", trabajo="punto_electrico", cantidad="6"))["pintar"].importe == painting
    assert jobs(post(panel, works, "lead-reprice"))["pintar"].importe == pytest.approx(2 * painting, abs=20)


def test_an_optional_job_is_outside_the_total_and_the_client_takes_all_its_lines_or_none(client, panel, works):
    painting = jobs(post(panel, works, "job-change", trabajo="pintar", accion="opcional"))["pintar"]
    version = send(works)
    ((option, _, _),) = client.get(reverse("offers:page", args=[version.token])).context["options"]
    assert (option.importe, len(option.lines) > 1) == (painting.importe, True)
    accepted = answer(version, picks=[option.main.key])
    assert accepted.agreed_offer.budget.subtotal == version.offer.budget.subtotal + painting.importe


def test_a_total_says_that_it_is_incomplete_until_what_is_por_valorar_is_settled(panel, firm, vocabulary):
    lead = submit(firm, f"Pintar todo el piso. {NEST}", **FLAT)
    tabs = [f"/panel/solicitudes/{lead.pk}/{tab}" for tab in ("", "calidades/", "enviar/")]
    assert all("Incompleto" in panel.get(url).text for url in ["/panel/", *tabs])
    assert squeezed("Total incompleto") in text_of(offer_for(lead))
    assert squeezed("Total incompleto") not in text_of(send(lead).offer)
    post(panel, lead, "job-change", por_valorar=lead.quote.preferences.por_valorar[0])
    assert not any("Incompleto" in panel.get(url).text for url in ["/panel/", *tabs])


def test_a_budget_with_no_lines_is_por_valorar_and_never_free(panel, firm, operator_panel):
    lead = submit(firm, NEST, tipoReforma="otro", extension="parcial")
    pages = [panel.get(f"/panel/solicitudes/{lead.pk}/{tab}") for tab in ("", "calidades/", "enviar/")]
    for page in [*pages, panel.get("/panel/"), operator_panel.get("/admin/leads/lead/")]:
        assert "por valorar" in page.text.lower()
        assert "0,00\N{NO-BREAK SPACE}€" not in page.text
        assert ">0\N{NO-BREAK SPACE}€" not in page.text
    assert "0,00€" not in text_of(offer_for(lead))
    assert render(offer_for(lead), "xlsx").startswith(b"PK")


@pytest.fixture
def operator_panel(django_user_model, vocabulary):
    return signed_in(django_user_model.objects.create_superuser("operador"))


@pytest.mark.parametrize(
    ("text", "answers", "title"),
    [
        ("Pintar todo el piso", FLAT, "Pintura"),
        ("Pintar todo el piso y poner una mampara", FLAT, "Pintura y mampara"),
        ("Reformar el baño y pintar el salón", FLAT, "Reforma: baño, con pintura"),
        ("", FLAT | {"extension": "completa"}, "Reforma: vivienda completa"),
    ],
)
def test_a_job_is_named_as_what_it_is(client, panel, firm, vocabulary, text, answers, title):
    lead = submit(firm, text, **answers)
    assert f"<h1>{title}</h1>" in client.get(reverse("offers:page", args=[send(lead).token])).text
    assert squeezed(title) in text_of(offer_for(lead))
    assert panel.get("/panel/").context["rows"][0].job.lower().startswith(title.removeprefix("Reforma: ").lower())


def test_a_quantity_that_the_firm_types_is_not_said_to_be_the_clients(panel, works):
    post(panel, works, "job-change", trabajo="pintar", cantidad="200")
    assert lines(works)["salon.pintura"].medicion.startswith("Cantidad prevista: 200 m², repartida")
    assert squeezed("Cantidad pedida") not in text_of(offer_for(fresh(works)))


@pytest.mark.parametrize("optional", [False, True])
def test_what_was_por_valorar_stays_among_the_jobs_with_its_words_and_euros(panel, firm, vocabulary, optional):
    lead = submit(firm, f"Pintar todo el piso. {NEST}", **FLAT)
    (words,), url = lead.quote.preferences.por_valorar, reverse("panel:concepto-add", args=[lead.pk])
    labour, opcional = {"porcentajeMateriales": 0}, "on" if optional else ""
    fill(panel, f"{url}?valorar={words}", label="Retirada", precioUnitario=90, opcional=opcional, **labour)
    fill(panel, url, label="Portes", precioUnitario=30, **labour)
    page = page_of(panel, lead, por="trabajo")
    listed = page.text.partition('aria-label="Trabajos"')[2].partition("</ul>")[0]
    assert "90,00\N{NO-BREAK SPACE}€" in listed.partition(f"«{words}»")[2]
    groups = {group["title"]: group["importe"] for group, _ in page.context["groups"]}
    assert (groups.get(f"«{words}»"), groups["Otros conceptos"]) == (None if optional else 90_00, 30_00)
    assert groups.pop("Opcionales", None) == (90_00 if optional else None)
    assert sum(groups.values()) == page.context["budget"].subtotal
