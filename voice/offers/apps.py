from django.apps import AppConfig


class OffersConfig(AppConfig):
    name = "voice.offers"
    verbose_name = "Envíos"

    def ready(self) -> None:
        from voice.offers import receivers  # noqa: F401
