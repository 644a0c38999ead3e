from typing import Any

from django.db import migrations

ADD = "INSERT INTO lead_search(rowid, search_text) VALUES (new.id, new.search_text);"
REMOVE = "INSERT INTO lead_search(lead_search, rowid, search_text) VALUES ('delete', old.id, old.search_text);"
TRIGGERS = {
    "lead_search_insert": f"AFTER INSERT ON leads_lead BEGIN {ADD} END",
    "lead_search_delete": f"AFTER DELETE ON leads_lead BEGIN {REMOVE} END",
    "lead_search_update": f"AFTER UPDATE OF search_text ON leads_lead BEGIN {REMOVE} {ADD} END",
}
CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE IF NOT EXISTS lead_search USING fts5"
        "(search_text, content=leads_lead, content_rowid=id, tokenize=trigram, detail=none)",
        *(f"CREATE TRIGGER IF NOT EXISTS {name} {body}" for name, body in TRIGGERS.items()),
        "INSERT INTO lead_search(lead_search) VALUES ('rebuild')",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        # Every search reads the whole list of pending entries, so there is to be none.
        "CREATE INDEX lead_search ON leads_lead USING gin (search_text gin_trgm_ops) WITH (fastupdate = off)",
    ],
}
DROP = {
    "sqlite": [*(f"DROP TRIGGER IF EXISTS {name}" for name in TRIGGERS), "DROP TABLE lead_search"],
    "postgresql": ["DROP INDEX lead_search"],
}


def execute(connection: Any, statements: dict[str, list[str]]) -> None:
    with connection.cursor() as cursor:
        for statement in statements[connection.vendor]:
            cursor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("ops", "0001_initial"), ("leads", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: execute(editor.connection, CREATE),
            lambda apps, editor: execute(editor.connection, DROP),
        )
    ]
