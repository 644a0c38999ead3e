from decimal import Decimal

import pytest

from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure
from plano.catalog.models import CatalogItem, Recipe, ZoneFactor
from tests.cast import signed_in, submit
from tests.panel.sheet import add, budget, line, row_id, type_in, url

SHELF = {"label": "Hornacina de obra", "precioUnitario": "180", "porcentajeMateriales": 30, "texto": "De 60 × 30"}


def suggested(panel, lead, query):
    return panel.get(url("concepto-search", lead), {"label": query}).context["found"]


@pytest.mark.parametrize("query", ["mampara", "puertas", "un contenedor", "GRIFERÍA dorada"])
def test_the_search_finds_jobs_works_and_items_alike(panel, lead, query):
    found = suggested(panel, lead, query)
    names = [each.label for each in (*found.jobs, *found.works, *(shown for _, shown in found.items))]
    assert query.split()[-1].removesuffix("s") in " ".join(names).lower()


def test_a_work_is_added_at_the_quotes_price_for_it(panel, lead):
    skip = line(lead, "obra.contenedor")
    add(panel, lead, "?obra=contenedor", label="Otro contenedor")
    added = line(lead, "Otro contenedor")
    assert (added.precio_unitario, added.material_share) == (skip.precio_unitario, skip.material_share)


def test_a_typed_line_is_offered_in_the_next_quote_until_its_client_is_erased(panel, lead, outsider, other_firm):
    add(panel, lead, **SHELF, cantidad="3")
    later, theirs = submit(lead.firm), submit(other_firm)
    (typed,) = suggested(panel, later, "hornacinas").typed
    assert suggested(signed_in(outsider), theirs, "hornacinas").typed == []
    assert signed_in(outsider).get(url("concepto-add", theirs), {"anterior": typed.pk}).status_code == 404
    add(panel, later, f"?anterior={typed.pk}")
    again = line(later, SHELF["label"])
    assert (again.importe, again.material_share, again.texto) == (180_00, 30, SHELF["texto"])
    assert len(suggested(panel, later, "hornacina").typed) == 1
    erase_leads(lead.firm, [lead.pk, later.pk], Erasure.Reason.REQUEST)
    assert suggested(panel, submit(lead.firm), "hornacina").typed == []


def test_a_price_typed_over_the_engines_is_offered_on_that_line_next_time(panel, lead):
    type_in(panel, lead, "cocina.solado", precioUnitario="37,5")
    card = panel.get(url("concepto-edit", submit(lead.firm), "cocina.solado"))
    assert [row.partida.precio_unitario for row in card.context["earlier"]] == [37_50]


def test_one_step_makes_a_line_an_item_that_gives_the_same_price_in_that_zone(panel, firm, vocabulary):
    ZoneFactor.objects.update_or_create(firm=firm, provincia="28", defaults={"factor": Decimal("1.2")})
    lead, later = submit(firm, provincia="28"), submit(firm, provincia="28")
    add(panel, lead, **SHELF)
    for _ in range(2):
        panel.post(url("concepto-act", lead, SHELF["label"]), {"accion": "catalogo"})
    item = CatalogItem.objects.get(nombre=SHELF["label"])
    add(panel, later, f"?articulo={item.pk}")
    assert (item.precio, line(later, SHELF["label"]).importe, line(later, SHELF["label"]).material_share) == (
        150_00,
        180_00,
        30,
    )


def test_ticked_lines_become_a_job_that_scales(panel, lead):
    add(panel, lead, **SHELF | {"cantidad": "6", "unidad": "ml"})
    names = SHELF["label"], "cocina.solado", "cocina.levantado_suelo"
    chosen = [each for each in budget(lead).partidas if {each.key, each.label} & set(names)]
    ticked = ",".join(str(row_id(lead, each.key)) for each in chosen)
    form = {"lineas": ticked, "label": "Rincón zumbela", "cantidad": "12", "unidad": "m2"}
    panel.post(url("concepto-recipe", lead), form)
    assert "Ya tienes un trabajo" in panel.post(url("concepto-recipe", lead), form).text
    key, later = Recipe.objects.get(label="Rincón zumbela").key, submit(lead.firm, "solo pintar")
    assert [job.key for job in suggested(panel, later, "zumbela").jobs] == [key]
    panel.post(url("job-add", later), {"receta": key})
    panel.post(url("job-change", later), {"trabajo": key, "cantidad": "24"})
    assert sum(each.importe for each in budget(later).partidas if each.actuacion == key) == 2 * sum(
        each.importe for each in chosen
    )
