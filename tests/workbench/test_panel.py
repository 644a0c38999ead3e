import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from interpretation.lexicon.editing import teach
from interpretation.lexicon.entries import Entry
from interpretation.lexicon.models import DismissedWord, SavedEdit
from tests.cast import signed_in, submit
from tests.workbench.steps import ISLAND, PANEL, SHARED, ZUMBELA, confirm, csv_file, differences, own, row_of
from voice.leads.models import Lead

pytestmark = pytest.mark.usefixtures("vocabulary")
QUEUE = PANEL + "pendientes/"
ADD = PANEL + "entradas/nueva/"


def queued(client, query=""):
    return [(each.word, each.leads) for each in client.get(QUEUE + query).context["words"]]


def test_a_sentence_shows_each_reading_with_its_entry(panel, firm):
    teach(firm, None, "elemento", "isla_cocina", ["zumbela"])
    page = panel.post(PANEL, {"text": "Quiero una zumbela y <b>sin</b>. Vinoteca no", "tipo": "cocina"})
    read = {
        finding.source.matched: (finding.note, [(one.entry.phrase, one.pk) for one in cited])
        for finding, cited in page.context["rows"]
    }
    assert read["zumbela"] == ("", [("zumbela", row_of(own(firm), "zumbela").pk)])
    assert read["Vinoteca"] == ("descartado", [("vinoteca", None)])
    assert "<b>" not in page.text


def test_a_review_shows_the_leads_that_would_change_and_saves_nothing(panel, firm, other_firm):
    affected = submit(firm, "Quiero una zumbela")
    submit(firm, "Quiero una vinoteca")
    submit(other_firm, "Quiero una zumbela")
    review = panel.post(ADD, {"phrases": "zumbela", "meaning": ISLAND})
    island = review.context["bench"].meanings.name("elemento", "isla_cocina")
    assert differences(review) == {affected: (["una zumbela"], [island])}
    assert (review.context["impact"].read, own(firm).entries()) == (2, [])
    confirm(panel, review)
    confirm(panel, review)
    assert (own(firm).entries(), SavedEdit.objects.count()) == ([ZUMBELA], 1)


def test_the_firms_own_note_is_previewed_as_the_note_that_it_is(panel, firm):
    text = "Poner zumbela 300 euros"
    request, note = submit(firm, text), submit(firm, text)
    note.origin = Lead.Origin.PANEL
    note.save()
    review = panel.post(ADD, {"phrases": "zumbela", "meaning": ISLAND})
    lost = {each.lead: {one.heading for one in each.lost} for each in review.context["impact"].differences}
    assert lost[note] == {"Con precio propio"}
    assert "Con precio propio" not in lost[request]


@pytest.mark.parametrize(("phrase", "warning"), [("Vinoteca", "dejará de serlo"), ("quitar", "entender las frases")])
def test_a_phrase_that_means_something_else_is_warned_of(panel, phrase, warning):
    [shown] = panel.post(ADD, {"phrases": phrase, "meaning": ISLAND}).context["warnings"]
    assert warning in shown


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"phrases": "isl.*"}, "lleva comodines"),
        ({"meaning": "verbo:querer"}, "no es una de las opciones"),
        ({"meaning": "elemento:"}, "no es una de las opciones"),
        ({"meaning": "material:"}, "Escribe su nombre"),
        ({"phrases": "a\n" * 201}, "como mucho 200"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(panel, typed, cause):
    assert cause in panel.post(ADD, {"phrases": "zumbela", "meaning": ISLAND} | typed).text


def test_a_firm_can_name_a_material_of_its_own(panel, firm):
    confirm(panel, panel.post(ADD, {"phrases": "krionita", "meaning": "material:", "new_value": "Solid Surface"}))
    assert own(firm).entries() == [Entry("material", "solid_surface", "krionita")]
    form = panel.get(f"{PANEL}entradas/{row_of(own(firm), 'krionita', 'material').pk}/").context["form"]
    assert 'value="material:solid_surface" selected' in str(form["meaning"])


def test_an_entry_is_reworded_removed_and_brought_back(panel, firm):
    teach(firm, None, "elemento", "isla_cocina", ["zunbela"])
    url = PANEL + "entradas/{}/"
    confirm(panel, panel.post(url.format(row_of(own(firm), "zunbela").pk), {"phrases": "zumbela", "meaning": ISLAND}))
    confirm(panel, panel.post(url.format(row_of(own(firm), "zumbela").pk), {"remove": ""}))
    assert own(firm).entries() == []
    history = panel.post(f"{PANEL}historial/{SavedEdit.objects.first().pk}/deshacer/", follow=True)
    assert own(firm).entries() == [ZUMBELA]
    assert (history.text.count("titular"), history.text.count(">Deshecho<")) == (3, 1)


def test_entries_are_found_by_phrase_or_meaning_however_typed(panel, words):
    found = panel.get(PANEL + "entradas/", {"de": "plano", "q": "NORDICO"}).context["entries"]
    assert {"nórdico", "escandinavo"} <= {entry.phrase for _, entry in found}


def test_the_queue_counts_a_firms_own_leads_and_one_step_teaches(panel, firm, other_firm):
    for text in "Quiero una zumbela", "Quiero una ZÚMBELA", "Quiero unas zumbelas", "Quiero un trocandil":
        submit(firm, text)
    submit(other_firm, "Quiero un farandel")
    assert queued(panel) == [("zúmbela", 2), ("trocandil", 1), ("zumbelas", 1)]
    panel.post(QUEUE, {"phrases": "zumbela", "meaning": ISLAND})
    assert (own(firm).entries(), queued(panel)) == ([ZUMBELA], [("trocandil", 1)])


def test_a_dismissed_word_can_be_restored_and_is_not_stored(panel, firm):
    lead = submit(firm, "Quiero una zumbela")
    panel.post(QUEUE, {"phrases": "zumbela", "dismiss": ""})
    assert (queued(panel), queued(panel, "?descartadas")) == ([], [("zumbela", 1)])
    assert "zumbela" not in str(list(DismissedWord.objects.values()))
    panel.post(QUEUE, {"phrases": "zumbela", "restore": ""})
    assert queued(panel) == [("zumbela", 1)]
    lead.delete()
    assert queued(panel) == []


def test_an_import_adds_and_only_removes_when_asked(panel, firm):
    teach(firm, None, "estilo", "nordico", ["finés"])
    text = "tipo;significado;frase\nelemento;isla_cocina;zumbela\n"
    confirm(panel, panel.post(PANEL + "archivo/", {"file": csv_file(text)}))
    assert len(own(firm).entries()) == 2
    confirm(panel, panel.post(PANEL + "archivo/", {"file": csv_file(text), "replace": "on"}))
    assert panel.get(PANEL + "archivo/exportar/").content.decode("utf-8-sig").splitlines() == text.splitlines()


def test_an_import_that_changes_nothing_says_so(panel, firm):
    teach(firm, None, "elemento", "isla_cocina", ["zumbela"])
    exported = csv_file(panel.get(PANEL + "archivo/exportar/").text)
    assert "nada que cambiar" in panel.post(PANEL + "archivo/", {"file": exported, "replace": "on"}, follow=True).text


def test_nothing_of_one_firm_reaches_another(panel, firm, outsider, words):
    change = teach(firm, None, "elemento", "isla_cocina", ["zumbela"])
    sealed = panel.post(ADD, {"phrases": "trocandil", "meaning": ISLAND}).context["sealed"]
    stranger = signed_in(outsider)
    for page in "entradas/", "entradas/?de=plano&q=zumb", "historial/", "archivo/exportar/":
        assert "zumbela" not in stranger.get(PANEL + page).text
    for page in f"entradas/{row_of(own(firm), 'zumbela').pk}/", f"historial/{change.pk}/deshacer/":
        assert stranger.post(PANEL + page).status_code == 404
    assert stranger.post(PANEL + "guardar/", {"proposal": sealed}).status_code == 400
    assert panel.post(f"{PANEL}entradas/{row_of(SHARED, 'isla').pk}/", {"remove": ""}).status_code == 404


def test_queries_do_not_grow_with_rows(panel, firm, owner):
    def queries_after(*words):
        for word in words:
            submit(firm, f"Quiero una {word}")
            teach(firm, owner, "estilo", "nordico", [f"al modo {len(word)} {word[:2]}"])
        panel.get(QUEUE)
        with CaptureQueriesContext(connection) as queries:
            for page in "pendientes/", "entradas/", "historial/":
                panel.get(PANEL + page)
            panel.post(ADD, {"phrases": "zumbela", "meaning": ISLAND})
        return len(queries)

    assert queries_after("zumbela") == queries_after("trocandil", "farandel", "guirlopa")
