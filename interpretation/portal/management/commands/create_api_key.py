from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from plano.firms.commands import ensure_set_up


class Command(BaseCommand):
    help = "Crea una clave para la API de interpretación y la escribe, por única vez. Se revoca en /admin/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="qué portal o qué entorno la usará")

    def handle(self, *args: Any, **options: Any) -> None:
        key = ApiKey(name=options["name"].strip())
        try:
            key.clean_fields(exclude={"prefix", "digest", "revoked_at"})
        except ValidationError as error:
            raise CommandError(f"Nombre: {error.messages[0]}") from error
        ensure_set_up()
        self.stdout.write(keys.issue(key))
