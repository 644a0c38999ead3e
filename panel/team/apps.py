from django.apps import AppConfig


class TeamConfig(AppConfig):
    name = "panel.team"
    verbose_name = "Equipos"
