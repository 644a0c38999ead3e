from django.apps import AppConfig


class LeadsConfig(AppConfig):
    name = "voice.leads"
    verbose_name = "Solicitudes"

    def ready(self) -> None:
        from voice.leads import receivers  # noqa: F401
