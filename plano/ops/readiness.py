from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def require_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"La base de datos no responde: {error}") from None


def require_current_schema() -> None:
    require_database()
    if not connection.introspection.table_names():
        # Not `setup`: it would make a firm, and `restore` takes only an installation without one.
        raise CommandError(
            "La base de datos está vacía. Para traer los datos de otra máquina, ejecuta `plano restore COPIA`; "
            "para empezar de cero, `plano create_firm`. Si ya tenía datos, revisa PLANO_DATA_DIR y DATABASE_URL."
        )
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("La base de datos no está al día con esta versión: ejecuta antes `plano setup`.")
