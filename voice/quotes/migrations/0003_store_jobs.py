"""Stored JSON goes from version 1, a whole renovation less its limits, to version 2, rooms and jobs.

No line changes its text, quantity or price: each only gains the job that it belongs to.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

from voice.quotes.migrations._version_2.changes import converted_changes
from voice.quotes.migrations._version_2.lines import with_jobs, with_quantities
from voice.quotes.migrations._version_2.names import names_of
from voice.quotes.migrations._version_2.preferences import converted
from voice.quotes.migrations._version_2.rooms import Extras, Json, declared_rooms, own_rooms

BATCH = 200
NEW_ANSWERS: Json = {"extension": None, "trabajos": []}
NO_JOB = {"actuacion": "", "minimo": None}


def batches(model: Any, database: str) -> Iterator[list[Any]]:
    rows = model._base_manager.using(database)
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    for at in range(0, len(ids), BATCH):
        yield list(rows.filter(pk__in=ids[at : at + BATCH]))


def forwards(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    quotes, conceptos, snapshots, versions, recipes, leads = (
        apps.get_model(label)._base_manager.using(database)
        for label in (
            *("quotes.Quote", "quotes.Concepto", "leads.PreferenceSnapshot"),
            *("offers.SentVersion", "catalog.Recipe", "leads.Lead"),
        )
    )
    extras: dict[int, Extras] = defaultdict(dict)
    for recipe in recipes.values("firm", "key", "label", "medida", "rooms", "exclusive"):
        extras[recipe["firm"]][recipe["key"]] = recipe

    for batch in batches(quotes.model, database):
        rows = defaultdict(list)
        for row in conceptos.filter(quote__in=batch):
            rows[row.quote_id].append(row)
        sent = set(versions.filter(lead__in=[quote.lead_id for quote in batch]).values_list("lead", flat=True))
        for quote in batch:
            convert_quote(quote, rows[quote.pk], extras[quote.firm_id], sent=quote.lead_id in sent)
        quotes.bulk_update(batch, ["raw_data", "detected", "changes", "preferences_data", "job", "pricing", "title"])
        conceptos.bulk_update([row for each in rows.values() for row in each], ["computed"], batch_size=BATCH)

    for batch in batches(snapshots.model, database):
        firms = dict(leads.filter(pk__in=[snapshot.lead_id for snapshot in batch]).values_list("pk", "firm"))
        for snapshot in batch:
            rooms = declared_rooms(snapshot.raw, snapshot.preferences)
            snapshot.preferences = converted(snapshot.preferences, rooms, extras[firms[snapshot.lead_id]], [])
            snapshot.raw |= NEW_ANSWERS
        snapshots.bulk_update(batch, ["raw", "preferences"])

    for batch in batches(versions.model, database):
        for version in batch:
            version.offer_data |= {
                "stored_version": 2,
                "lines": [line | NO_JOB for line in version.offer_data["lines"]],
            }
        versions.bulk_update(batch, ["offer_data"])


def convert_quote(quote: Any, rows: list[Any], extras: Extras, *, sent: bool) -> None:
    raw, old, lines = quote.raw_data, quote.preferences_data, [row.computed for row in rows]
    blank = quote.rooms == []
    quote.raw_data = raw | NEW_ANSWERS
    detected = prefs = None
    if quote.detected:
        detected = converted(quote.detected, declared_rooms(raw, quote.detected), extras, lines, blank=blank)
    if old:
        rooms = own_rooms(quote.rooms, quote.whole_home, raw, old) if quote.rooms else declared_rooms(raw, old)
        prefs = converted(old, rooms, extras, lines, blank=blank)
        lines = with_jobs(lines, prefs)
        prefs = with_quantities(prefs, lines)
        quote.job, title, old_title = names_of(prefs, old, raw, blank=blank)
        if sent and not quote.title and title != old_title:
            # Otherwise the client's copy would look out of date.
            quote.title = old_title[:150]
    quote.changes = converted_changes(quote.changes, detected, prefs, blank=blank)
    quote.detected, quote.preferences_data = detected and with_quantities(detected, lines), prefs
    for row, line in zip(rows, lines, strict=True):
        row.computed = NO_JOB | line
    quote.pricing = pricing_of(rows, prefs["porValorar"] if prefs else [], prefs["evidencias"] if prefs else [])


def pricing_of(rows: list[Any], por_valorar: list[str], evidencias: list[Json]) -> str:
    lines = [row.computed | row.edits for row in rows if not row.removed]
    if all(line["opcional"] for line in lines):
        return "unpriced"
    priced = {line.get("valora") for line in lines}
    placed = {(words["span"]["start"], words["matched"]) for line in lines for words in line["palabras"]}
    for words in set(por_valorar) - priced:
        said = [proof["source"] for proof in evidencias if (proof["campo"], proof["valor"]) == ("porValorar", words)]
        if not said or any((source["span"]["start"], source["matched"]) not in placed for source in said):
            return "incomplete"
    return "complete"


class Migration(migrations.Migration):
    dependencies = [
        ("quotes", "0002_job_and_pricing"),
        ("catalog", "0004_complete_the_extras"),
        ("leads", "0002_extent_and_trades"),
        ("offers", "0001_initial"),
    ]

    operations = [migrations.RunPython(forwards)]
