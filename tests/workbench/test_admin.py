import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from interpretation.lexicon.editing import teach
from interpretation.lexicon.entries import Domain
from interpretation.lexicon.models import SavedEdit
from interpretation.lexicon.store import current_lexicon
from panel.workbench import impact
from panel.workbench.pages import PAGES
from tests.cast import signed_in, submit
from tests.workbench.steps import ADMIN, ISLAND, SHARED, ZUMBELA, confirm, csv_file, differences, own, row_of

LIST = "/admin/lexicon/lexiconentry/"
PROPERTY = LIST + "taller/inmueble/"
NEW = {"phrases": "zumbela", "meaning": ISLAND}


def test_an_editor_sees_no_lead_nor_its_words_without_that_permission(staff, firm, grant):
    lead = submit(firm, "Quiero una zumbela y un trocandil")
    review = staff.post(ADMIN + "entradas/nueva/", NEW)
    assert "<strong>1 de 1</strong>" in review.text
    assert [word for word in ("trocandil", lead.name, firm.name, str(lead)) if word in review.text] == []
    assert staff.get(ADMIN + "pendientes/").status_code == 403
    assert "Pendientes" not in staff.get(ADMIN).text
    grant("view_lead")
    assert "trocandil" in staff.get(ADMIN + "pendientes/").text
    assert list(differences(staff.post(ADMIN + "entradas/nueva/", NEW))) == [lead]


def test_each_lead_is_compared_under_its_own_firms_entries(staff, firm, other_firm, grant, monkeypatch):
    grant("view_lead")
    teach(other_firm, None, "elemento", "vinoteca", ["zumbela"])
    affected, _ = submit(firm, "Quiero una zumbela"), submit(other_firm, "Quiero una zumbela")
    review = staff.post(ADMIN + "entradas/nueva/", NEW)
    assert (list(differences(review)), review.context["impact"].read) == ([affected], 2)
    monkeypatch.setattr(impact, "MAX_LEXICONS", 1)
    assert staff.post(ADMIN + "entradas/nueva/", NEW).context["impact"].read == 1


def test_a_firms_entries_need_a_permission_of_their_own(staff, firm, grant):
    teach(firm, None, "elemento", "isla_cocina", ["zumbela"])
    pk, theirs = row_of(own(firm), "zumbela").pk, "/admin/lexicon/firmentry/"
    assert staff.get(LIST, {"q": "zumbela"}).context["cl"].result_count == 0
    assert "zumbela" not in staff.get(ADMIN + "historial/").text + staff.get(ADMIN + "archivo/exportar/").text
    assert {staff.get(url).status_code for url in (f"{LIST}{pk}/change/", f"{ADMIN}entradas/{pk}/")} == {404}
    assert {staff.get(url).status_code for url in (theirs, f"{theirs}taller/{firm.slug}/")} == {403}
    grant("change_firmentry")
    assert "zumbela" in staff.get(theirs).text
    url = staff.get(f"{theirs}{pk}/change/").url
    confirm(staff, staff.post(url, {"phrases": "trocandil", "meaning": ISLAND}))
    assert [entry.phrase for entry in own(firm).entries()] == ["trocandil"]


def test_a_property_entry_changes_the_reading_and_the_version(staff):
    version = current_lexicon(Domain.INMUEBLE).version
    confirm(staff, staff.post(PROPERTY + "entradas/nueva/", {"phrases": "zumbela", "meaning": "propertyType:house"}))
    assert current_lexicon(Domain.INMUEBLE).version != version
    rows = staff.post(PROPERTY, {"text": "busco zumbela en renta con alberca y gimnasio"}).context["rows"]
    cited = {finding.name: [one.entry.phrase for one in entries] for finding, entries in rows}
    assert cited["Casa"] == ["zumbela"]
    assert ["alberca", "gimnasio"] in cited.values()


def test_a_text_past_the_interpreters_limit_is_refused(staff):
    assert staff.post(PROPERTY, {"text": "casa " * 401}).context["form"].has_error("text")


def test_a_bulk_deletion_shows_at_once_and_can_be_undone(staff, editor):
    before = current_lexicon(Domain.REFORMA).version
    rows = [row_of(SHARED, phrase) for phrase in ("isla", "vinoteca")]
    staff.post(LIST, {"action": "delete_selected", "_selected_action": [row.pk for row in rows], "post": "yes"})
    assert not {row.entry for row in rows} & set(current_lexicon(Domain.REFORMA).entries)
    change = SHARED.rows(SavedEdit).get(user=editor)
    staff.post(f"{ADMIN}historial/{change.pk}/deshacer/")
    assert current_lexicon(Domain.REFORMA).version == before


def test_the_stock_pages_lead_to_the_workbench(staff):
    pk = row_of(SHARED, "nórdico", "estilo").pk
    assert pk in [row.pk for row in staff.get(LIST, {"q": "NÓRDICO"}).context["cl"].result_list]
    assert staff.get(f"{LIST}{pk}/change/").url == f"{ADMIN}entradas/{pk}/"
    assert staff.get(LIST + "add/").url == ADMIN + "entradas/nueva/"


def test_a_viewer_can_try_but_change_nothing(staff):
    review = staff.post(ADMIN + "entradas/nueva/", NEW)
    confirm(staff, review)
    removal = staff.post(f"{ADMIN}entradas/{row_of(SHARED, 'zumbela').pk}/", {"remove": ""})
    user = User.objects.create_user("lectora", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_lexiconentry"))
    viewer = signed_in(user)
    assert viewer.post(ADMIN, {"text": "con isla", "tipo": "cocina"}).context["rows"]
    attempts = {
        "entradas/nueva/": NEW,
        "guardar/": {"proposal": removal.context["sealed"]},
        f"historial/{SHARED.rows(SavedEdit).get().pk}/deshacer/": {},
        "archivo/": {"file": csv_file("tipo;significado;frase\nestilo;nordico;trocandil")},
    }
    assert {viewer.post(ADMIN + page, typed).status_code for page, typed in attempts.items()} == {403}
    assert ZUMBELA in SHARED.entries()


@pytest.mark.parametrize(("model", "shelf"), [("lexiconentry", "reforma"), ("firmentry", "prueba")])
def test_no_page_opens_to_a_member_or_to_other_staff(panel, client, model, shelf):
    clerk = signed_in(User.objects.create_user("contable", is_staff=True))
    for route, _, name in PAGES:
        url = reverse(f"admin:{model}:{name}", args=[shelf, 1] if "<" in route else [shelf])
        assert clerk.post(url).status_code == 403
        assert all(visitor.post(url).url.startswith("/admin/login/") for visitor in (panel, client))
