"""Two servers on one database. With PostgreSQL they share no folder."""

import html
import random
import re
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from threading import Barrier

from tests.installation import LEADS, SUBMISSION, Installation, Visitor
from tests.stress.rig import RAISED_RATES, Finding

ROUNDS, RACERS = 20, 8
CONCEPTO = {"cantidad": "1", "unidad": "ud", "precioUnitario": "100", "capitulo": "varios", "porcentajeMateriales": "0"}


def run(rig):
    with rig.installation() as site:
        folder = site.folder / "other" if rig.postgres else site.folder
        twin = site.enter_context(Installation(folder, site.database_url, **RAISED_RATES))
        # One process each, so that the one which answers is the one whose cache was filled.
        first = Visitor(site.serve("--workers=1")[1]).signed_in()
        second = copy(first)
        second.port = twin.serve("--workers=1")[1]
        rounds = rig.scaled(ROUNDS)
        for check, claim in CHECKS.items():
            pairs = [(first, second), (second, first)] * rounds
            held = sum(check(site, *pair, number) for number, pair in enumerate(pairs[:rounds]))
            yield Finding(held == rounds, f"{claim}: {held} of {rounds} times")


def _submit(site, visitor, text=SUBMISSION["tasteText"]):
    """The new lead's id and total. It is a whole renovation, so that a word that is understood only adds to it."""
    token = visitor.post_json(LEADS, SUBMISSION | {"tasteText": text, "extension": "completa"}).json["token"]
    mine = f"SELECT id FROM leads_lead WHERE token = '{token}'"
    return site.query(f"SELECT lead_id, total FROM quotes_quote WHERE lead_id = ({mine})")[0]


def _hidden(page, *names):
    return {name: re.search(rf'name="{name}" value="([^"]*)"', page.text)[1] for name in names}


def _race(one, other, path, forms):
    start = Barrier(len(forms))

    def post(number):
        start.wait(60)
        return (one, other)[number % 2].post_form(path, forms[number]).status

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(post, range(len(forms))))


def lexicon_edit(site, one, other, number):
    # Far from each other, or the speller would take a new one for one already taught.
    word = "".join(random.Random(number).sample("bdfjklmnprtxz", 9))
    lead, before = _submit(site, other, f"Quiero una {word}")
    one.post_form(f"/panel/vocabulario/solicitudes/{lead}/ensenar/", {"phrases": word, "meaning": "elemento:vinoteca"})
    return before < _submit(site, other, f"Quiero una {word}")[1] == _submit(site, other, "Quiero una vinoteca")[1]


def price_edit(site, one, other, number):
    before, path = _submit(site, other)[1], "/panel/precios/subir/"
    rise = {"percent": "1", "groups": "works"}
    one.post_form(path, rise | _hidden(one.post_form(path, rise), "previewed"))
    return before < _submit(site, other)[1] == _submit(site, one)[1]


def racing_edits(site, one, other, number):
    lead = _submit(site, one)[0]
    concepto = site.value(
        f"SELECT min(c.id) FROM quotes_concepto c JOIN quotes_quote q ON q.id = quote_id WHERE lead_id = {lead}"
    )
    path = f"/panel/solicitudes/{lead}/conceptos/{concepto}/"
    form = CONCEPTO | {"shown": html.unescape(_hidden(one.get(path), "shown")["shown"])}
    statuses = _race(one, other, path, [form | {"label": f"Concepto {racer}"} for racer in range(RACERS)])
    return sorted(statuses) == [200] * (RACERS - 1) + [302]


def racing_answers(site, one, other, number):
    lead = _submit(site, one)[0]
    path = f"/panel/solicitudes/{lead}/enviar/"
    one.post_form(path, _hidden(one.get(path), "revision", "last_version"))
    ((token, total),) = site.query(f"SELECT token, total FROM offers_sentversion WHERE lead_id = {lead}")
    answers = ["accepted", "accepted", "refused", "refused"] * (RACERS // 4)
    forms = [{"version": 1, "total": total, "answer": answer, "name": f"Cliente {answer}"} for answer in answers]
    clients = [Visitor(server.port) for server in (one, other)]
    for client in clients:
        client.get(f"/presupuesto/{token}/")
    statuses = _race(*clients, f"/presupuesto/{token}/", forms)
    events = f"quotes_quoteevent JOIN quotes_quote q ON q.id = quote_id WHERE lead_id = {lead} AND action LIKE 'El cl%'"
    versions = f"offers_sentversion JOIN leads_lead l ON l.id = lead_id WHERE lead_id = {lead}"
    (outcome,) = site.query(f"SELECT answer, answered_by, status FROM {versions}")
    coherent = outcome in [("accepted", "Cliente accepted", "won"), ("refused", "Cliente refused", "lost")]
    return set(statuses) == {302} and coherent and site.value(f"SELECT count(*) FROM {events}") == 1


CHECKS = {
    lexicon_edit: "a phrase taught on one is read by the other's next request",
    price_edit: "a price raised on one is charged by the other's next request",
    racing_edits: f"{RACERS} racing edits of one field leave one winner",
    racing_answers: f"{RACERS} racing acceptances and refusals leave one winner",
}
