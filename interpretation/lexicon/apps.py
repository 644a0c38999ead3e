from django.apps import AppConfig


class LexiconConfig(AppConfig):
    name = "interpretation.lexicon"
    verbose_name = "Vocabulario"
