from django.apps import AppConfig


class PortalConfig(AppConfig):
    name = "interpretation.portal"
    verbose_name = "Portales inmobiliarios"
