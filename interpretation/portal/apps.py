from importlib import import_module

from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "interpretation.portal"
    verbose_name = "Portales inmobiliarios"

    def ready(self) -> None:
        import_module("interpretation.contract.openapi")
