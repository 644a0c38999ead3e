from django.apps import AppConfig


class CallConfig(AppConfig):
    name = "voice.call"
    verbose_name = "Llamadas"
