from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "plano.ops"
    verbose_name = "Operación"
