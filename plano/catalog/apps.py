from django.apps import AppConfig


class CatalogConfig(AppConfig):
    name = "plano.catalog"
    verbose_name = "Precios"

    def ready(self) -> None:
        from plano.catalog import receivers  # noqa: F401
