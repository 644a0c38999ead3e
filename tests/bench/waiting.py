"""Each action's processor time, in lists of leads. ONLY=words narrows the actions, and PROFILE=1 profiles them."""

import cProfile
import os
import pstats
import time
from itertools import cycle, islice

from django.contrib.messages import ERROR, get_messages
from django.core.management import call_command
from django.test import override_settings
from django.test.utils import setup_test_environment, teardown_test_environment
from django_scopes import scope

from interpretation.lexicon.store import load_starter_entries
from panel.workbench.impact import RECENT_LEADS
from plano.firms.models import Firm, Member
from tests.bench._actions import ACTIONS, Job
from tests.cast import enrol, signed_in, submit
from tests.stress.rig import corpus

ROUNDS, TENFOLD_TARGET = 3, 12


def prepared(action, job):
    """Only here are templates' contexts recorded, which a timed request must not pay for."""
    setup_test_environment()
    try:
        return action.prepare(job)
    finally:
        teardown_test_environment()


def seconds(request):
    start = time.process_time()
    answer = request()
    spent = time.process_time() - start
    refusals = [str(message) for message in get_messages(answer.wsgi_request) if message.level >= ERROR]
    assert answer.status_code < 400, answer.status_code
    assert not refusals, refusals
    assert b"errorlist" not in answer.getvalue(), "The form was refused."
    answer.client.cookies.pop("messages", None)
    return spent


def report(action, flat, large):
    """The list is asked for between rounds, so that a busy moment slows both."""
    rounds = [
        (seconds(prepared(action, flat)), min(seconds(lambda: flat.panel.get("/panel/")) for _ in range(2)))
        for _ in range(ROUNDS)
    ]
    one, listed = map(min, zip(*rounds, strict=True))
    ten = seconds(prepared(action, large))
    missed = " missed" if one > action.target * listed or ten > TENFOLD_TARGET * one else ""
    print(f"{action.name:32}{one * 1e3:7.0f}{one / listed:8.1f}{action.target:8}{ten / one:11.1f}{missed}", flush=True)


def profile(action, job):
    profiler = cProfile.Profile()
    profiler.runcall(prepared(action, job))
    pstats.Stats(profiler).sort_stats("cumtime").print_stats(r"^(?!.*site-packages).*/(plano|voice|panel|interp)", 30)


@override_settings(ALLOWED_HOSTS=["testserver"], WHITENOISE_AUTOREFRESH=False)
def main():
    call_command("migrate", verbosity=0)
    load_starter_entries()
    firm = Firm.objects.create(name="Reformas de Prueba", slug="prueba")
    with scope(firm=firm):
        panel = signed_in(enrol(firm, "titular", Member.Role.OWNER))
        for case in islice(cycle(corpus("reformas")), RECENT_LEADS):
            submit(firm, **case["raw"])
        flat, large = Job(panel, flats=1), Job(panel, flats=10)
        print(f"a flat has {flat.lead.quote.conceptos.count()} lines, and ten {large.lead.quote.conceptos.count()}")
        print(f"{'':32}{'ms':>7}{'lists':>8}{'target':>8}{'ten times':>11}")
        for action in ACTIONS:
            if any(words in action.name for words in os.environ.get("ONLY", "").split(",")):
                report(action, flat, large)
                if os.environ.get("PROFILE"):
                    profile(action, flat)
