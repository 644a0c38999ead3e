from django.db import migrations

from plano.ops import search_index


class Migration(migrations.Migration):
    dependencies = [("ops", "0001_initial"), ("leads", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: search_index.create(editor.connection),
            lambda apps, editor: search_index.drop(editor.connection),
        )
    ]
