"""16 clients submit leads, one in ten twice at once: in peace, and while the server and the worker are killed."""

import random
import statistics
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException

from tests.installation import LEADS, SUBMISSION, Visitor, kill
from tests.servers import wait_for
from tests.stress.rig import Finding, corpus

CLIENTS, LEAD_COUNT, KILLS = 16, 5_000, 20
UNFINISHED_JOBS = "SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE status IN ('READY', 'RUNNING')"
# For each lead: how many first pricings it has had, and whether its budget is whole.
STORED = """
    SELECT lead.token, lead.name, quote.total,
        (SELECT count(*) FROM quotes_quoteevent WHERE quote_id = quote.id),
        (SELECT count(*) FROM quotes_concepto WHERE quote_id = quote.id)
    FROM leads_lead lead LEFT JOIN quotes_quote quote ON quote.lead_id = lead.id AND quote.priced_at IS NOT NULL
"""


class Crowd:
    def __init__(self, port, count, *, retry):
        self.port, self.count, self.retry = port, count, retry
        self.raws = [case["raw"] for case in corpus("reformas")]
        self.tokens, self.errors, self.seconds, self.cut_off = defaultdict(set), [], [], []
        self.gave_up = set()
        self.dismissed = threading.Event()

    @property
    def finished(self):
        return len(self.tokens) + len(self.gave_up) + len(self.errors)

    @contextmanager
    def submitting(self):
        numbers = [number for number in range(self.count) for _ in range(1 if number % 10 else 2)]
        with ThreadPoolExecutor(CLIENTS) as pool:
            try:
                results = pool.map(self.submit, numbers)
                yield
                list(results)
            finally:
                self.dismissed.set()

    def submit(self, number):
        name = f"Cliente {number}"
        contact = {"nombre": name, "telefono": SUBMISSION["telefono"], "consentimientos": {"presupuesto": True}}
        body, key = self.raws[number % len(self.raws)] | contact, {"Idempotency-Key": f"stress-{number:012}"}
        while not self.dismissed.is_set():
            began = time.perf_counter()
            try:
                answer = Visitor(self.port).post_json(LEADS, body, key)
            except (OSError, HTTPException) as error:
                if not self.retry:
                    return self.errors.append(type(error).__name__)
                if not isinstance(error, ConnectionRefusedError):
                    self.cut_off.append(number)
                if self.retry(number):
                    time.sleep(0.2)
                    continue
                return self.gave_up.add(number)
            self.seconds.append(time.perf_counter() - began)
            if answer.status not in (200, 201):
                return self.errors.append(answer.status)
            return self.tokens[name].add(answer.json["token"])
        return None


def load(rig):
    with rig.installation() as site:
        site.start("worker")
        crowd, began = Crowd(site.serve()[1], rig.scaled(LEAD_COUNT), retry=None), time.perf_counter()
        with crowd.submitting():
            pass
        rate, cuts = len(crowd.seconds) / (time.perf_counter() - began), statistics.quantiles(crowd.seconds, n=100)
        yield Finding(
            len(crowd.tokens) == crowd.count,
            f"{len(crowd.tokens)} of {crowd.count} leads acknowledged, {rate:.0f} requests a second; "
            f"median {cuts[49]:.2f} s, 99th percentile {cuts[98]:.2f} s, slowest {max(crowd.seconds):.1f} s",
        )
        yield from _audit(site, crowd)


def kills(rig):
    chance, times = random.Random(0), rig.scaled(KILLS)
    with rig.installation(PLANO_JOB_LEASE="10") as site:
        worker, (server, port) = site.start("worker"), site.serve()
        # A client in three whose request is cut off never returns, which leaves their lead to the worker.
        crowd = Crowd(port, rig.scaled(LEAD_COUNT), retry=lambda number: number % 3 or number not in crowd.cut_off)
        with crowd.submitting():
            for turn in range(1, times + 1):
                wait_for(lambda due=crowd.count * turn / (times + 2): crowd.finished >= due, seconds=300)
                time.sleep(chance.random() / 10)
                kill(server)
                kill(worker)
                worker, (server, _) = site.start("worker"), site.serve(port=port)
        yield Finding(
            len(crowd.cut_off) >= times,
            f"{times} kills cut off {len(crowd.cut_off)} requests; {len(crowd.tokens)} leads acknowledged",
        )
        yield from _audit(site, crowd)


def _audit(site, crowd):
    wait_for(lambda: time.sleep(0.5) or site.value(UNFINISHED_JOBS) == 0, seconds=300)
    rows = site.query(STORED)
    stored, names = {token for token, *_ in rows}, Counter(name for _, name, *_ in rows)
    lost = set().union(*crowd.tokens.values()) - stored
    doubled = sum(count - 1 for count in names.values()) + sum(len(each) - 1 for each in crowd.tokens.values())
    failed_jobs = site.value("SELECT count(*) FROM django_tasks_database_dbtaskresult WHERE status = 'FAILED'")
    yield Finding(
        not (crowd.errors or doubled or lost or failed_jobs),
        f"{dict(Counter(crowd.errors)) or 'no'} errors, {doubled} duplicates, {len(lost)} lost, "
        f"{failed_jobs} failed jobs, {site.log.count('WorkerDied')} jobs taken over from a dead worker",
    )
    # The same answers make the same budget, so one that was left half written would stand out.
    budgets = defaultdict(set)
    for _, name, total, _, lines in rows:
        budgets[int(name.split()[1]) % len(crowd.raws)].add((total, lines))
    once = sum(total is not None and pricings == 1 for *_, total, pricings, _ in rows)
    odd = sum(len(each) - 1 for each in budgets.values())
    yield Finding(once == len(rows) and not odd, f"{once} of {len(rows)} stored leads priced once; {odd} odd budgets")
