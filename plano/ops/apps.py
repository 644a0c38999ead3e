from django.apps import AppConfig
from django.db.models.signals import post_migrate


class OpsConfig(AppConfig):
    name = "plano.ops"
    verbose_name = "Operación"

    def ready(self) -> None:
        from plano.ops.search_index import repair_after_migrate

        post_migrate.connect(repair_after_migrate, sender=self)
