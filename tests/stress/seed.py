"""`python -m tests.stress.seed COUNT` fills the firm with leads, each with a quote, one in ten with conceptos."""

import random
import sys
from copy import copy

import django

BATCH = 1_000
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


def cloned(row, **fields):
    twin = copy(row)
    for name, value in {"pk": None, **fields}.items():
        setattr(twin, name, value)
    return twin


def main(count):
    from django.db import connection, transaction
    from django_scopes import scope

    from plano.firms.models import Firm, new_token
    from tests.stress.rig import corpus
    from voice.leads.intake import Submission, submit_lead
    from voice.leads.models import Lead
    from voice.preferences.shapes import RawCallData
    from voice.quotes.models import Concepto, Quote

    firm, chance = Firm.objects.get(), random.Random(0)
    with scope(firm=firm):
        raws = [RawCallData.from_wire(case["raw"]) for case in corpus("reformas")[:97]]
        models = [submit_lead(firm, Submission("Modelo", "", "", raw, {}))[0] for raw in raws]
        lines = {model.pk: list(model.quote.conceptos.all()) for model in models}
        for start in range(len(models), count, BATCH):
            numbers = range(start, min(start + BATCH, count))
            sources, leads = [models[number % len(models)] for number in numbers], []
            for number, source in zip(numbers, sources, strict=True):
                lead = cloned(source, token=new_token(), name=name_of(number - len(models), chance))
                lead.phone, lead.status = f"+346{chance.randrange(10**8):08}", chance.choice(Lead.Status.values)
                lead.derive_fields()
                leads.append(lead)
            with transaction.atomic():
                Lead.objects.bulk_create(leads)
                pairs = zip(sources, leads, strict=True)
                quotes = Quote.objects.bulk_create(cloned(source.quote, lead=lead) for source, lead in pairs)
                pairs = zip(sources[::10], quotes[::10], strict=True)
                Concepto.objects.bulk_create(cloned(row, quote=q) for source, q in pairs for row in lines[source.pk])
    if connection.vendor == "postgresql":
        # What autovacuum would do within a minute.
        connection.cursor().execute("VACUUM ANALYZE")


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
