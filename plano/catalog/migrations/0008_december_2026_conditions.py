"""The conditions of the reduced IVA as RDL 29/2026 left them. A line that a firm has reworded stays."""

from datetime import date
from typing import Any

from django.db import migrations

REWORDED = {
    "El cliente es un particular que usa la vivienda, o una comunidad de propietarios": (
        "La vivienda es de uso particular del cliente o está alquilada como residencia habitual, "
        "o el cliente es una comunidad de propietarios"
    ),
    "La vivienda tiene al menos dos años": "Su construcción o su última rehabilitación terminó hace al menos dos años",
    "El pago no se hace en efectivo": "Se paga con tarjeta, transferencia, cheque nominativo o ingreso en cuenta",
}


def reword(apps: Any, schema_editor: Any) -> None:
    rules = apps.get_model("catalog", "TaxRule")._base_manager
    for rule in rules.filter(territorio="comun", since__gte=date(2026, 12, 1)):
        rule.conditions = "\n".join(REWORDED.get(line.strip(), line) for line in rule.conditions.splitlines())
        rule.save(update_fields=["conditions"])


class Migration(migrations.Migration):
    dependencies = [("catalog", "0007_units_as_typed")]
    operations = [migrations.RunPython(reword, migrations.RunPython.noop)]
