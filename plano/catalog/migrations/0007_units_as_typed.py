"""Units typed as «m²» or «M2» were stored so, and matched no work's."""

from django.apps.registry import Apps
from django.db import migrations

SPELLINGS = {"m2": ["m²", "M²", "M2"], "m3": ["m³", "M³", "M3"], "ml": ["ML", "Ml"], "ud": ["UD", "Ud", "ud.", "Ud."]}


def respell(apps: Apps, schema_editor: object) -> None:
    items = apps.get_model("catalog", "CatalogItem")._base_manager
    for unit, spellings in SPELLINGS.items():
        items.filter(unidad__in=spellings).update(unidad=unit)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0006_rises")]
    operations = [migrations.RunPython(respell, migrations.RunPython.noop)]
