from django.apps import AppConfig


class QuotesConfig(AppConfig):
    name = "voice.quotes"
    verbose_name = "Presupuestos"
