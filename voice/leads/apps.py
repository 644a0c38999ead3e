from django.apps import AppConfig
from django.db.models.signals import post_migrate


class LeadsConfig(AppConfig):
    name = "voice.leads"
    verbose_name = "Solicitudes"

    def ready(self) -> None:
        from voice.leads import receivers, search  # noqa: F401

        post_migrate.connect(search.repair_after_migrate, sender=self)
