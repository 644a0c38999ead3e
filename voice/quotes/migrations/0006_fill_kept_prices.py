import re
from decimal import Decimal
from typing import Any

from django.db import migrations
from django.utils.text import slugify


def searchable(text: str) -> str:
    return slugify(re.sub(r"[^\w\u0300-\u036f]+", " ", text)).replace("-", " ")


def size_of(prefs: dict[str, Any]) -> Decimal | None:
    """A home's own size, and that of each room outside it. None if a whole renovation is of a guessed size."""
    whole = {
        room for job in prefs["actuaciones"] if job["completa"] and not job["opcional"] for room in job["estancias"]
    }
    total = prefs["m2Vivienda"] or 0
    for room in prefs["estancias"]:
        if room["enVivienda"] and prefs["m2Vivienda"]:
            continue
        area = room["largo"] * room["ancho"] if room["largo"] and room["ancho"] else room["m2"]
        if not area and room["id"] in whole:
            return None
        total += area or 0
    return Decimal(f"{total:.2f}") or None


def fill(apps: Any, schema_editor: Any) -> None:
    """The prices themselves are recovered from a quote's lines when it is next changed."""
    quotes, conceptos = (
        apps.get_model("quotes", "Quote")._base_manager,
        apps.get_model("quotes", "Concepto")._base_manager,
    )
    leads = apps.get_model("leads", "Lead")._base_manager
    for quote in quotes.filter(preferences_data__isnull=False).only("raw_data", "preferences_data").iterator():
        if quote.preferences_data:
            kept = {"provincia": quote.raw_data.get("provincia") or ""}
            quotes.filter(pk=quote.pk).update(kept_prices=kept, m2=size_of(quote.preferences_data))
    for pk, key, computed, edits, at in conceptos.values_list(
        "pk", "key", "computed", "edits", "quote__lead__created_at"
    ).iterator():
        if key.startswith("manual.") or edits.keys() & {"label", "precioUnitario"}:
            words = f"{(computed | edits)['label']} {computed.get('valora') or ''}"
            conceptos.filter(pk=pk).update(typed_at=at, search_text=searchable(words))
    for pk, nif, text in list(leads.exclude(nif="").values_list("pk", "nif", "search_text")):
        leads.filter(pk=pk).update(search_text=f"{text} {searchable(nif)}")


class Migration(migrations.Migration):
    dependencies = [("quotes", "0005_kept_prices_and_undo"), ("leads", "0002_extent_and_trades")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
