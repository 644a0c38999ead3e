"""Real threads, each with a connection of its own. With DATABASE_URL, they run on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django_scopes import scope

from tests.cast import submit
from tests.offers.sent import answer, fresh, plain_pdf, send, sender_of
from voice.offers.sending import send_version

pytestmark = pytest.mark.django_db(transaction=True)


def race(firm, *actions):
    """Each action's result, or None where it was refused."""
    start = Barrier(len(actions))

    def run(action):
        try:
            with scope(firm=firm):
                connection.ensure_connection()
                start.wait()
                return action()
        except ValidationError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def sending(lead):
    lead = fresh(lead)
    return partial(send_version, lead, sender_of(lead), plain_pdf)


def test_quotes_sent_at_once_get_consecutive_numbers_printed_in_their_pdfs(firm, vocabulary, stored_pdfs):
    versions = race(firm, *(sending(submit(firm)) for _ in range(6)))
    assert sorted(int(version.number[-4:]) for version in versions) == [1, 2, 3, 4, 5, 6]
    assert all(version.number.encode() in version.pdf.read() for version in versions)
    assert len(stored_pdfs()) == 6


def test_one_quote_sent_many_times_at_once_goes_once(firm, lead, stored_pdfs):
    assert sum(map(bool, race(firm, *(sending(lead) for _ in range(6))))) == 1
    assert (lead.versions.count(), len(stored_pdfs())) == (1, 1)


def test_answers_at_once_leave_one(firm, lead, smtp):
    version = send(lead)
    replies = [
        partial(answer, version, kind, name=f"Cliente {n}") for n, kind in enumerate(["accepted", "refused"] * 3)
    ]
    [winner] = filter(None, race(firm, *replies))
    assert lead.versions.get().answered_by == winner.answered_by
    assert fresh(lead).status == ("won" if winner.is_accepted else "lost")
    assert lead.mails.filter(kind="answer").count() == 1


def test_an_acceptance_that_races_a_new_version_comes_before_it_or_not_at_all(firm, vocabulary):
    for _ in range(4):
        lead = submit(firm)
        first = send(lead)
        accepted, second = race(firm, partial(answer, first), sending(lead))
        first.refresh_from_db()
        assert (second.version, first.is_accepted) == (2, bool(accepted))
        assert not accepted or first.answered_at <= first.replaced_at
        assert fresh(lead).status == ("won" if accepted else "sent")
