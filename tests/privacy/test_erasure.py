from datetime import date
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from django_scopes import scope
from django_tasks_db.models import DBTaskResult

from interpretation.lexicon.models import FirmEntry, LexiconEntry
from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure, KeptContract
from plano.ops.jobs import run_pending
from tests.cast import submit
from tests.offers.sent import answer, send, set_terms
from tests.privacy.customer import FIELDS, MARK, NAME, TRACES, accepts, post, writes_in
from voice.leads.models import Lead
from voice.leads.search import INDEX
from voice.offers.models import Mail


def contents(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
        return repr(cursor.fetchall()).lower()


def tables_with(*traces):
    return {table for table in connection.introspection.table_names() if any(map(contents(table).count, traces))}


def files_in(media):
    return [path for path in media.rglob("*") if path.is_file()]


def erase(panel, *leads):
    post(panel, "privacy:erase", solicitud=[lead.pk for lead in leads], confirmar="")
    run_pending()


def test_the_marked_customer_has_a_row_in_everything_that_hangs_from_a_lead(customer):
    """So a model that is added later cannot escape the scans below."""
    hanging, models = {Lead}, [model for model in apps.get_models() if model._meta.app_label != "privacy"]
    for _ in models:
        hanging |= {model for model in models if any(field.related_model in hanging for field in model._meta.fields)}
    assert [model for model in hanging if not model._base_manager.exists()] == []
    assert [field for field in FIELDS if not tables_with(MARK + field)] == ["firma", "comentario"]


def test_no_table_or_file_holds_a_trace_of_an_erased_person(customer, panel, owner, media, firm):
    again, neighbour = writes_in(firm, key=""), submit(firm)
    for rows in (Lead.objects.all(), FirmEntry.objects.all()):
        LogEntry.objects.log_actions(owner.pk, rows, CHANGE)
    assert tables_with(MARK) >= {"lexicon_savededit", "django_admin_log", "leads_unknownword", "call_call"}
    assert len(files_in(media)) == 4
    erase(panel, customer, again)
    assert tables_with(*TRACES) == set()
    assert files_in(media) == []
    assert list(Lead.objects.all()) == [neighbour]
    assert [entry.object_id for entry in LogEntry.objects.filter(content_type__model="lead")] == [str(neighbour.pk)]
    assert list(Erasure.objects.values_list("user", "leads")) == [(owner.pk, [customer.pk, again.pk])]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its vacuum's business")
def test_nothing_lingers_in_sqlites_own_files(transactional_db, customer, panel):
    def on_disk():
        database = Path(connection.settings_dict["NAME"])
        content = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
        return [trace for trace in TRACES if trace.encode() in content.lower()]

    def is_indexed():
        return MARK[:3] in contents(f"{INDEX}_data")

    assert (on_disk(), is_indexed()) == (list(TRACES), True)
    erase(panel, customer)
    assert (on_disk(), is_indexed()) == ([], False)


def test_only_the_accepted_quote_outlives_the_person(
    customer, panel, media, client, django_capture_on_commit_callbacks
):
    version = customer.versions.first()
    accepts(version)
    version.refresh_from_db()
    with django_capture_on_commit_callbacks(execute=True):
        erase(panel, customer)
    contract = KeptContract.objects.get()
    assert tables_with(*TRACES) == {KeptContract._meta.db_table}
    assert [field for field in FIELDS if tables_with(MARK + field)] == ["apellido", "correo", "concepto", "firma"]
    assert files_in(media) == [media / version.pdf.name]
    assert (contract.total, contract.accepted_at) == (version.accepted_total, version.answered_at)
    assert contract.keep_until == date(timezone.localdate().year + 6, 12, 31)
    assert NAME.encode() in panel.get(reverse("privacy:contract", args=[contract.pk])).getvalue()
    assert client.get(version.url).status_code == 404


def test_every_agreed_version_is_kept_until_six_years_after_the_work(lead, firm):
    answer(send(lead))
    answer(send(lead), "refused")
    set_terms(lead, ends_on=date(2060, 3, 1))
    answer(send(lead))
    kept = erase_leads(firm, [lead.pk], Erasure.Reason.REQUEST)
    assert {(contract.version, contract.keep_until.year) for contract in kept} == {(1, 2066), (3, 2066)}


def test_a_job_won_by_word_keeps_the_last_version_sent(lead, firm, panel):
    send(lead)
    send(lead)
    post(panel, "panel:lead-status", lead.pk, status="won")
    kept = erase_leads(firm, [lead.pk], Erasure.Reason.REQUEST)
    assert [(contract.version, contract.accepted_at) for contract in kept] == [(2, None)]


def test_erasing_asks_first_and_says_what_is_kept(lead, panel):
    answer(send(lead))
    assert "La ley te obliga a conservar" in panel.post(reverse("privacy:erase"), {"solicitud": lead.pk}).text
    assert Lead.objects.exists()
    assert not KeptContract.objects.exists()


@pytest.mark.parametrize("name", ["privacy:erase", "privacy:export"])
def test_another_firms_lead_among_the_ticked_stops_it_all(lead, panel, other_firm, name):
    theirs = submit(other_firm)
    for stranger in (theirs.pk, "x", "9" * 30):
        assert panel.post(reverse(name), {"solicitud": [lead.pk, stranger], "confirmar": ""}).status_code == 404
    assert Lead._base_manager.count() == 2


def test_their_queued_jobs_go_and_other_peoples_stay(customer, firm, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    accepts(customer.versions.first())
    assert Mail.objects.filter(status=Mail.Status.QUEUED).count() == 2
    neighbour = submit(firm)
    mailoutbox.clear()
    for _ in range(2):
        erase_leads(firm, [customer.pk], Erasure.Reason.REQUEST)
    assert sorted(job.task.name for job in DBTaskResult.objects.all()) == ["discard", "finish_erasure", "finish_lead"]
    run_pending()
    assert [mail.subject for mail in mailoutbox] == [f"Solicitud nueva: {neighbour.name}"]
    assert Erasure.objects.count() == 1


def test_a_name_takes_no_trade_phrase_with_it(firm, other_firm, panel, vocabulary):
    lead, earlier = writes_in(firm, name="Blanco Zorbex Quintanar"), submit(firm)
    taught = {"isla de Quintanar": lead, "isla en blanco roto": lead, "isla Zorbex": earlier}
    for phrase, source in taught.items():
        post(panel, "workbench:teach", source.pk, phrases=phrase, meaning="elemento:isla_cocina")
    with scope(firm=other_firm):
        LexiconEntry.objects.create(firm=other_firm, kind="ignorar", value="ignorar", phrase="Quintanar")
    erase(panel, lead)
    assert {entry.phrase for entry in LexiconEntry._base_manager.all()} == {
        "isla en blanco roto",
        "isla Zorbex",
        "Quintanar",
    }
    assert panel.get(reverse("workbench:history")).status_code == 200
