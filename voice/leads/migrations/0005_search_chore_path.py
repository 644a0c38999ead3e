from typing import Any

from django.db import migrations

BEFORE, AFTER = "plano.ops.chores.compact_search_index", "voice.leads.chores.compact_search_index"


def follow_the_chore(apps: Any, editor: Any) -> None:
    apps.get_model("django_tasks_database", "DBTaskResult").objects.filter(task_path=BEFORE).update(task_path=AFTER)
    apps.get_model("ops", "Chore").objects.filter(name=BEFORE).delete()


class Migration(migrations.Migration):
    dependencies = [("leads", "0004_photos_failed"), ("ops", "0003_task_paths")]

    operations = [migrations.RunPython(follow_the_chore, migrations.RunPython.noop)]
