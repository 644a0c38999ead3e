from django.apps import AppConfig


class FirmsConfig(AppConfig):
    name = "plano.firms"
    verbose_name = "Empresas"
