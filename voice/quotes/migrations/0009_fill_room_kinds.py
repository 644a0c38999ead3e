from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    quotes = apps.get_model("quotes", "Quote")._base_manager
    for pk, prefs in quotes.values_list("pk", "preferences_data").iterator():
        if prefs:
            kinds = {"integral" if room["enVivienda"] else room["tipo"] for room in prefs["estancias"]}
            quotes.filter(pk=pk).update(room_kinds="".join(f" {kind} " for kind in sorted(kinds)))


class Migration(migrations.Migration):
    dependencies = [("quotes", "0008_room_kinds")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
