"""`python -m tests.stress.seed COUNT` fills the firm with leads, each with a quote, one in ten with conceptos."""

import random
import sys
from importlib import import_module

import django
from django_scopes import scope

MODELS = 97
NAMES = [
    "Ana",
    "Luis",
    "Marta",
    "Jorge",
    "Lucía",
    "Pablo",
    "Elena",
    "Sergio",
    "Carmen",
    "Iván",
    "Nuria",
    "Óscar",
    "Rosa",
    "Diego",
    "Pilar",
    "Hugo",
]
SYLLABLES = [
    "ba",
    "ca",
    "da",
    "fer",
    "gar",
    "lo",
    "mar",
    "na",
    "pe",
    "qui",
    "ro",
    "san",
    "te",
    "vi",
    "za",
    "mon",
    "ri",
    "gue",
    "tor",
    "lla",
]
# Of any count of leads, these surnames are borne by one, by one in a thousand and by one in a hundred.
UNIQUE, RARE, USUAL = "Urrutikoetxea", "Wamba", "Muñoz"


def name_of(number, chance):
    planted = UNIQUE if number == 5 else RARE if number % 1000 == 7 else USUAL if number % 100 == 9 else ""
    surnames = ["".join(chance.choices(SYLLABLES, k=3)).title() for _ in range(2)]
    return f"{chance.choice(NAMES)} {planted or surnames[0]} {surnames[1]}"


def copying(model, source, **instead):
    """SQL that copies rows of the model, called `original` in `source`, with other values in some columns."""
    columns = [field.column for field in model._meta.local_fields if not field.primary_key]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(instead.get(column, f'original."{column}"') for column in columns)
    return f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}"


def main(count):
    from django.db import connection, transaction

    from plano.firms.models import Firm, new_token
    from plano.lib.search import search_text
    from tests.stress.rig import corpus
    from voice.leads.intake import Submission, submit_lead
    from voice.leads.models import Lead
    from voice.preferences.shapes import RawCallData
    from voice.quotes.models import Concepto, Quote

    firm, chance, rows = Firm.objects.get(), random.Random(0), []
    with scope(firm=firm):
        for case in corpus("reformas")[:MODELS]:
            submit_lead(firm, Submission("", "", "", RawCallData.from_wire(case["raw"]), {}))
    for number in range(count - MODELS):
        name, phone = name_of(number, chance), f"+346{chance.randrange(10**8):08}"
        status, model = chance.choice(Lead.Status.values), number % MODELS + 1
        rows.append({"token": new_token(), "name": name, "phone": phone, "status": status, "model": model})
        rows[-1]["words"] = f"{search_text(name, phone)} "
    own = {name: f"%({name})s" for name in ("token", "name", "phone", "status")}
    copy_lead = copying(
        Lead, "leads_lead original WHERE id = %(model)s", search_text="%(words)s || original.search_text", **own
    )
    # Ids run from 1 in both tables, so a copy's id tells its model's.
    of_model = f"(twin.id - 1) % {MODELS} + 1 WHERE twin.id > {MODELS}"
    quotes = f"leads_lead twin JOIN quotes_quote original ON original.id = {of_model} ORDER BY twin.id"
    lines = f"quotes_quote twin JOIN quotes_concepto original ON original.quote_id = {of_model} AND twin.id % 10 = 0"
    # Building the index once is many times quicker than feeding it row by row.
    index = import_module("plano.ops.migrations.0002_search_index")
    index.execute(connection, index.DROP)
    with connection.cursor() as cursor:
        with transaction.atomic():
            cursor.executemany(copy_lead, rows)
            cursor.execute(copying(Quote, quotes, lead_id="twin.id"))
            cursor.execute(copying(Concepto, lines, quote_id="twin.id"))
        index.execute(connection, index.CREATE)
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # What autovacuum would do within a minute.


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
