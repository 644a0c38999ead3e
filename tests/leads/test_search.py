import pytest
from django.core.management import call_command
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from plano.lib.search import search_text
from voice.leads import search
from voice.leads.models import Lead
from voice.leads.search import leads_matching

NAMES = ["Íñigo Muñoz", "ANA BAÑÓN", "Ana Muñoz", "Mariana O'Neill", "Li_Wu 612345678", "abcx xbcd"]


def add(firm, name):
    return Lead.objects.create(firm=firm, name=name, tipo_reforma="cocina")


def found(query):
    return [lead.name for lead in leads_matching(Lead.objects.all(), query)]


def test_the_index_follows_inserts_edits_and_deletions(firm):
    lead, other = add(firm, "Ana Bañón"), add(firm, "Íñigo Bañón")
    assert found("BANON") == ["Íñigo Bañón", "Ana Bañón"]
    lead.name = "Ana Muñoz"
    lead.save()
    other.delete()
    assert (found("bañón"), found("muñ an")) == ([], ["Ana Muñoz"])


@pytest.mark.parametrize("candidates", [2, 1000])
def test_the_index_finds_exactly_what_reading_every_row_finds(firm, other_firm, monkeypatch, candidates):
    monkeypatch.setattr(search, "CANDIDATES", candidates)
    leads = [add(owner, name) for name in NAMES for owner in (firm, other_firm)][::2]
    pieces = ["ana", "muñoz", "cocina", "abcd", "_", "li_w", "345", "o", '"', "*", "%", "NOT", "a:b", "(", "\0", "ñ"]

    @given(st.lists(st.sampled_from(pieces), max_size=3).map(" ".join))
    def check(query):
        terms = search_text(query).split()
        assert found(query) == [lead.name for lead in leads[::-1] if all(term in lead.search_text for term in terms)]

    check()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite rebuilds a table to alter it")
@pytest.mark.django_db(transaction=True)
def test_the_index_survives_a_migration_that_rebuilds_the_table(firm):
    with connection.schema_editor() as editor:
        editor._remake_table(Lead)
    add(firm, "Ana Bañón")
    assert found("bañón") == []
    call_command("migrate", verbosity=0)
    add(firm, "Íñigo Bañón")
    assert found("bañón") == ["Íñigo Bañón", "Ana Bañón"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's own vacuum does this")
def test_compacting_leaves_nothing_of_an_erased_name(firm):
    add(firm, "Zqxwj").delete()
    search.compact_index()
    with connection.cursor() as cursor:
        blocks = b"".join(block for (block,) in cursor.execute(f"SELECT block FROM {search.INDEX}_data"))
    assert b"zqx" not in blocks
