from typing import Any

from django.db import migrations

MOVED = {"plano.files.discard": "plano.lib.files.discard"}


def follow_the_tasks(apps: Any, editor: Any) -> None:
    for before, after in MOVED.items():
        apps.get_model("django_tasks_database", "DBTaskResult").objects.filter(task_path=before).update(task_path=after)


class Migration(migrations.Migration):
    dependencies = [("ops", "0002_search_index"), ("django_tasks_database", "0021_conditional_partial_index_ordering")]

    operations = [migrations.RunPython(follow_the_tasks)]
