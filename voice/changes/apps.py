from django.apps import AppConfig


class ChangesConfig(AppConfig):
    name = "voice.changes"
    verbose_name = "Cambios"
