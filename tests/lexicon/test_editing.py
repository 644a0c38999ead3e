import pytest
from django.core.exceptions import ValidationError

from interpretation.contract.params import PARAM_SPECS, validate_param_value
from interpretation.lexicon import editing
from interpretation.lexicon.conflicts import Conflict, conflicts
from interpretation.lexicon.editing import Edit, lexicon_after, save, teach, undo
from interpretation.lexicon.editors import create_editors_group
from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.models import LexiconEntry, SavedEdit
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.starter import kinds
from interpretation.lexicon.store import current_lexicon
from plano.catalog.models import Recipe

SHARED = Shelf(Domain.REFORMA)
ISLA = Entry("elemento", "isla_cocina", "isla")
ISLOTE = Entry("elemento", "isla_cocina", "islote")
ATOLON = Entry("elemento", "isla_cocina", "atolón")


@pytest.fixture
def own(firm):
    return Shelf(Domain.REFORMA, firm)


def test_teaching_skips_blank_and_repeated_phrases_and_records_who(own, firm, owner):
    change = teach(firm, owner, "elemento", "isla_cocina", ["  atolón ", "", "ATOLON"])
    assert own.entries() == [ATOLON]
    assert (change.user, Edit.of(change)) == (owner, Edit(added=(ATOLON,)))
    assert teach(firm, owner, "elemento", "isla_cocina", ["Atolón"]) is None


@pytest.mark.parametrize("phrase", ["isl.*", "isla|islote", r"\bisla", "islas?a", "...", "a" * 121, "is\0la"])
def test_a_pattern_or_no_phrase_at_all_saves_nothing(own, firm, owner, phrase):
    with pytest.raises(ValidationError):
        teach(firm, owner, "elemento", "isla_cocina", ["atolón", phrase])
    assert own.entries() == []


def test_an_element_is_a_starter_one_or_an_extra_of_that_firm(own, firm, other_firm, owner):
    Recipe.objects.create(firm=firm, key="pecera", label="Pecera")
    teach(firm, owner, "elemento", "pecera", ["acuario"])
    assert own.entries() == [Entry("elemento", "pecera", "acuario")]
    for shelf in SHARED, Shelf(Domain.REFORMA, other_firm):
        with pytest.raises(ValidationError, match="«pecera» no existe"):
            save(shelf, owner, Edit(added=tuple(own.entries())))


def test_only_the_shared_lexicon_takes_grammar(own, owner):
    edit = Edit(added=(Entry("verbo", "querer", "ansiar"),))
    assert save(SHARED, owner, edit)
    with pytest.raises(ValidationError, match="El tipo «verbo» no existe"):
        save(own, owner, edit)


def test_a_property_entry_names_a_value_of_the_contract(db):
    LexiconEntry(domain="inmueble", kind="propertyType", value="house", phrase="jacal").clean()
    with pytest.raises(ValidationError, match="«castle» no existe"):
        LexiconEntry(domain="inmueble", kind="propertyType", value="castle", phrase="castillo").clean()


def test_a_phrase_can_be_respelled(release):
    release(Entry("elemento", "isla_cocina", "atolon"))
    save(SHARED, None, Edit((ATOLON,), tuple(SHARED.entries())))
    assert SHARED.entries() == [ATOLON]


def test_the_preview_is_the_lexicon_that_saving_gives(release, own, firm):
    release(ISLA, ISLOTE)
    for shelf, edit in (own, Edit((Entry("elemento", "peninsula", "isla"),))), (SHARED, Edit((ATOLON,), (ISLOTE,))):
        before, preview = current_lexicon(Domain.REFORMA, shelf.firm).version, lexicon_after(shelf, edit).version
        save(shelf, None, edit)
        assert before != preview == current_lexicon(Domain.REFORMA, shelf.firm).version


def test_undo_restores_the_version_once_and_can_itself_be_undone(release, owner):
    release(ISLA, ISLOTE)
    version = current_lexicon(Domain.REFORMA).version
    change = save(SHARED, owner, Edit((ATOLON,), (ISLOTE,)))
    undoing = undo(change, owner)
    assert current_lexicon(Domain.REFORMA).version == version
    with pytest.raises(ValidationError, match="ya está deshecho"):
        undo(change, owner)
    undo(undoing, owner)
    assert set(SHARED.entries()) == {ISLA, ATOLON}


def test_undo_does_not_bury_a_later_change(release):
    release(ISLA)
    first = save(SHARED, None, Edit((ISLOTE,), (ISLA,)))
    save(SHARED, None, Edit((ATOLON,), (ISLOTE,)))
    with pytest.raises(ValidationError, match="han cambiado después"):
        undo(first, None)
    assert (SHARED.entries(), SHARED.rows(SavedEdit).count()) == ([ATOLON], 2)


def test_a_second_meaning_is_a_conflict_and_a_changed_one_is_not(release, own):
    release(ISLA)
    rival = Entry("elemento", "peninsula", "Isla")
    assert list(conflicts(SHARED, Edit((rival,)))) == [Conflict(rival, ISLA, replaces=False)]
    assert list(conflicts(own, Edit((rival,)))) == [Conflict(rival, ISLA, replaces=True)]
    assert not any(conflicts(SHARED, Edit((rival,), (ISLA,))))
    assert not any(conflicts(own, Edit((ISLA, ISLOTE))))


def test_giving_an_unpriced_thing_a_meaning_is_no_conflict(release, own):
    release(Entry("pieza", "objeto", "atolón"))
    assert not any(conflicts(own, Edit((ATOLON,))))


def test_a_full_shelf_takes_no_more(own, firm, monkeypatch):
    monkeypatch.setattr(editing, "MAX_ENTRIES", 1)
    teach(firm, None, "elemento", "isla_cocina", ["atolón"])
    with pytest.raises(ValidationError, match="como mucho"):
        teach(firm, None, "elemento", "isla_cocina", ["islote"])


def test_a_kind_named_after_a_param_holds_only_values_of_the_contract():
    params = [kind for kind in kinds(Domain.INMUEBLE).values() if kind.name in PARAM_SPECS]
    assert {"propertyType", "operationType", "desiredAmenities"} <= {kind.name for kind in params}
    for kind in params:
        assert not kind.open
        for value in kind.phrases:
            assert validate_param_value(kind.name, [value] if PARAM_SPECS[kind.name].item else value) == []


def test_the_editors_group_opens_the_shared_entries_alone_and_keeps_an_edit(db):
    permissions = create_editors_group().permissions
    assert {each.codename for each in permissions.all()} == {
        f"{action}_lexiconentry" for action in ("add", "change", "delete", "view")
    }
    permissions.remove(permissions.get(codename="delete_lexiconentry"))
    assert create_editors_group().permissions.count() == 3
