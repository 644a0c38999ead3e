"""What an extra left unsaid and a recipe says. `setup` then brings the starter's steps, and the recipes that are new."""

from typing import Any

from django.db import migrations

RUBBLE_M3 = {"levantar_suelo": "0.05", "picar_alicatado": "0.05"}


def complete_recipes(apps: Any, schema_editor: Any) -> None:
    recipes = apps.get_model("catalog", "Recipe")._base_manager
    recipes.filter(medida__in=["suelo", "pared"]).update(unidad="m2")
    for key, rubble in RUBBLE_M3.items():
        apps.get_model("catalog", "UnitPrice")._base_manager.filter(key=key).update(rubble=rubble)


def rename_starter_rows(apps: Any, schema_editor: Any) -> None:
    for price_list in list(apps.get_model("catalog", "PriceList")._base_manager.all()):
        price_list.starter_rows = [row.replace("extra:", "recipe:") for row in price_list.starter_rows]
        price_list.save()


def rename_permissions(apps: Any, schema_editor: Any) -> None:
    """So that staff who could edit extras can edit recipes."""
    permissions = apps.get_model("auth", "Permission")._base_manager.filter(content_type__app_label="catalog")
    for old, new, name in (("extra", "recipe", "trabajo"), ("extraprice", "recipeprice", "versión de precio")):
        for action in ("add", "change", "delete", "view"):
            permissions.filter(codename=f"{action}_{old}").update(
                codename=f"{action}_{new}", name=f"Can {action} {name}"
            )


class Migration(migrations.Migration):
    dependencies = [("catalog", "0003_steps_and_measures"), ("auth", "0012_alter_user_first_name_max_length")]

    operations = [
        migrations.RunPython(complete_recipes),
        migrations.RunPython(rename_starter_rows),
        migrations.RunPython(rename_permissions),
    ]
