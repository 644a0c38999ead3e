from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "panel.privacy"
    verbose_name = "Protección de datos"
