from dataclasses import asdict

import pytest
from django.core import serializers
from django.db import transaction
from django_scopes import ScopeError, scopes_disabled

from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.models import FirmEntry, LexiconEntry
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.starter import starter_lexicon
from interpretation.lexicon.store import current_lexicon, load_starter_entries

SHARED = Shelf(Domain.REFORMA)
ISLA = Entry("elemento", "isla_cocina", "isla")
ISLOTE = Entry("elemento", "isla_cocina", "islote")
BARRA = Entry("elemento", "peninsula", "barra")


def entries(firm=None):
    return set(current_lexicon(Domain.REFORMA, firm).entries)


def test_a_new_installation_has_the_starter_version(db, django_assert_max_num_queries):
    load_starter_entries()
    for domain in Domain:
        assert current_lexicon(domain).version == starter_lexicon(domain).version
    with django_assert_max_num_queries(4):
        load_starter_entries()


def test_an_unchanged_lexicon_costs_one_query(release, firm, django_assert_num_queries):
    release(ISLA)
    Shelf(Domain.REFORMA, firm).add([BARRA])
    first = current_lexicon(Domain.REFORMA, firm)
    with django_assert_num_queries(1):
        assert current_lexicon(Domain.REFORMA, firm) is first


def test_a_firm_with_no_entries_shares_the_shared_object(release, firm):
    release(ISLA)
    assert current_lexicon(Domain.REFORMA, firm) is current_lexicon(Domain.REFORMA)
    own = Shelf(Domain.REFORMA, firm)
    own.add([BARRA])
    own.rows(LexiconEntry).delete()
    assert current_lexicon(Domain.REFORMA, firm) is current_lexicon(Domain.REFORMA)


def test_a_firms_entry_beats_a_shared_one_for_that_firm_alone(release, firm, other_firm):
    release(ISLA, BARRA)
    mine = Entry("elemento", "isla_cocina", "BÁRRA")
    Shelf(Domain.REFORMA, firm).add([mine])
    assert entries(firm) == {ISLA, mine}
    assert entries(other_firm) == entries() == {ISLA, BARRA}


def test_entries_cannot_be_read_outside_a_scope(db):
    with pytest.raises(ScopeError):
        LexiconEntry.objects.all()


def saved(rows):
    row = rows.get()
    row.phrase = "islote"
    row.save()


def bulk_updated(rows):
    row = rows.get()
    row.phrase = "islote"
    rows.bulk_update([row], ["phrase"])


def loaded(rows):
    for row in serializers.deserialize("json", serializers.serialize("json", rows).replace('"isla"', '"islote"')):
        row.save()


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (saved, {ISLOTE}),
        (bulk_updated, {ISLOTE}),
        (loaded, {ISLOTE}),
        (lambda rows: rows.update(phrase="islote"), {ISLOTE}),
        (lambda rows: rows.update(domain=Domain.INMUEBLE), set()),
        (lambda rows: rows.delete(), set()),
        (lambda rows: rows.get().delete(), set()),
        (lambda rows: SHARED.rows(FirmEntry).delete(), set()),
        (lambda rows: rows.bulk_create([LexiconEntry(**asdict(ISLOTE))]), {ISLA, ISLOTE}),
        (lambda rows: SHARED.add([ISLOTE]), {ISLA, ISLOTE}),
    ],
)
def test_an_edit_by_any_path_shows_at_once(release, firm, edit, left):
    release(ISLA)
    Shelf(Domain.REFORMA, firm).add([BARRA])
    assert entries(firm) == {ISLA, BARRA}
    edit(SHARED.rows(LexiconEntry))
    assert entries() == left
    assert entries(firm) == left | {BARRA}


def test_an_entry_moved_to_a_firm_leaves_the_shared_lexicon(release, firm):
    release(ISLA)
    assert entries(firm) == {ISLA}
    SHARED.rows(LexiconEntry).update(firm=firm)
    assert (entries(), entries(firm)) == (set(), {ISLA})


def test_a_rolled_back_edit_leaves_nothing_in_the_cache(release):
    release(ISLA)
    with transaction.atomic():
        SHARED.add([ISLOTE])
        assert entries() == {ISLA, ISLOTE}
        transaction.set_rollback(True)
    SHARED.add([BARRA])
    assert entries() == {ISLA, BARRA}


def test_a_firm_is_deleted_with_its_entries(other_firm):
    Shelf(Domain.REFORMA, other_firm).add([ISLA])
    with scopes_disabled():
        other_firm.delete()
        assert not LexiconEntry.objects.exists()


def test_a_release_adds_its_new_entries_and_withdraws_those_it_dropped(release):
    release(ISLA, ISLOTE)
    release(ISLA, BARRA)
    assert entries() == {ISLA, BARRA}
    release(ISLA, ISLOTE)
    assert entries() == {ISLA, ISLOTE}


def test_no_release_revives_a_deleted_entry(release):
    release(ISLA)
    SHARED.rows(LexiconEntry).delete()
    release(BARRA)
    release(ISLA, BARRA)
    assert entries() == {BARRA}


def test_a_release_leaves_edited_and_added_phrases_alone(release):
    release(ISLA)
    SHARED.rows(LexiconEntry).update(phrase="islote")
    taught = Entry("elemento", "isla_cocina", "Barra")
    SHARED.add([taught])
    release(ISLA, ISLOTE, BARRA)
    release(ISLA)
    assert entries() == {ISLOTE, taught}


def test_a_firms_entry_leaves_the_grammar_whole(release, firm):
    laid_on_floors = Entry("destino", "suelo.marmol", "marmol")
    release(laid_on_floors, Entry("material", "marmol", "mármol"))
    mine = Entry("material", "granito", "mármol")
    Shelf(Domain.REFORMA, firm).add([mine])
    assert entries(firm) == {laid_on_floors, mine}
