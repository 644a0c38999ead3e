import pytest

from interpretation.text import word_list

WORDS = ["cocina", "pinto!"]


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """One entry for each time that the list is built."""
    made = []
    monkeypatch.setattr(word_list, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(word_list, "_forms", lambda: made.append(WORDS) or WORDS)
    return made


def in_a_new_process():
    words = word_list.word_list.__wrapped__()
    return [form for word in ("cocina", "pinto", "cozina") for form in words.shelf(word).split()]


def test_the_list_is_built_once_for_all_processes(builds):
    assert (in_a_new_process(), in_a_new_process(), len(builds)) == (WORDS, WORDS, 1)


def test_a_damaged_copy_is_built_anew(builds, tmp_path):
    in_a_new_process()
    (kept,) = (tmp_path / "plano").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    assert (in_a_new_process(), in_a_new_process(), len(builds)) == (WORDS, WORDS, 2)


def test_it_works_where_nothing_can_be_kept(builds, tmp_path):
    (tmp_path / "plano").write_text("")
    assert in_a_new_process() == WORDS
