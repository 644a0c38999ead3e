import secrets
import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.utils.text import slugify

from panel.installation import install
from panel.team.backends import users_called
from plano.firms.models import Firm, Member
from plano.web.links import public_url

OPERATOR = "operador"


class Command(BaseCommand):
    help = "Crea una empresa y su titular, sin datos de ejemplo. Pide la contraseña, o la lee de la entrada estándar."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="El nombre de la empresa.")
        parser.add_argument("email", help="El correo del titular, con el que entra en el panel.")
        parser.add_argument("--slug", help="Su formulario estará en /r/<slug>/. Por defecto sale del nombre.")
        parser.add_argument(
            "--admin",
            action="store_true",
            help=f"Crea además la cuenta «{OPERATOR}», para quien administra la instalación.",
        )

    def handle(self, *args: Any, name: str, email: str, slug: str | None, admin: bool, **options: Any) -> None:
        install()
        email = email.strip().lower()
        if users_called(email).exists():
            raise CommandError(f"Ya hay un usuario con el correo {email}.")
        firm = Firm(name=name.strip(), slug=slug or slugify(name)[:50], email=email)
        owner = User(username=email, email=email)
        try:
            firm.full_clean()
            owner.full_clean(exclude=["password"])
            password = _read_password()
            validate_password(password, owner)
        except ValidationError as error:
            raise CommandError(_explained(error)) from None
        owner.set_password(password)
        with transaction.atomic():
            firm.save()
            owner.save()
            Member.objects.create(firm=firm, user=owner, role=Member.Role.OWNER)
        self.stdout.write(
            f"Formulario del cliente  {public_url('funnel:form', firm.slug)}\n"
            f"Panel del reformista    {public_url('panel:leads')}\n"
            f"Usuario                 {owner.username}"
        )
        if admin:
            self._create_operator()

    def _create_operator(self) -> None:
        """Creates the admin's account.

        It is never the owner's, since the admin shows every firm's clients and prices.
        """
        self.stdout.write(f"Administración          {public_url('admin:index')}")
        if users_called(OPERATOR).exists():
            self.stdout.write(f"Su usuario              {OPERATOR}, que ya existía")
            return
        User.objects.create_superuser(OPERATOR, password=(password := secrets.token_urlsafe(15)))
        self.stdout.write(f"Su usuario y su clave   {OPERATOR} {password}  (no son para el titular)")


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Contraseña del titular: ")
    if password != getpass("Repítela: "):
        raise ValidationError("Las dos contraseñas no coinciden.")
    return password


def _explained(error: ValidationError) -> str:
    by_field = error.message_dict if hasattr(error, "error_dict") else {"contraseña": error.messages}
    return " ".join(f"{field}: {' '.join(messages)}" for field, messages in by_field.items())
