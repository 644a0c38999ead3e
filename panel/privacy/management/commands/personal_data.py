import os
from argparse import ArgumentParser
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django_scopes import scope

from panel.privacy.erasure import erase_leads
from panel.privacy.export import write_export
from panel.privacy.models import Erasure, KeptContract
from panel.privacy.people import Found, contact_key, find_by_contact
from plano.firms.commands import firm_named
from plano.firms.models import Firm
from voice.leads.models import Lead


class Command(BaseCommand):
    help = "Busca a una persona en una empresa y, si se pide, exporta o borra sus datos."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("contact", help="Su teléfono o su correo.")
        parser.add_argument("--firm", required=True, help="La dirección pública de la empresa.")
        parser.add_argument("--leads", nargs="+", type=int, metavar="N", help="Cuáles de las halladas son suyas.")
        parser.add_argument("--export", metavar="ZIP", help="Escribe sus datos en este archivo, que no debe existir.")
        parser.add_argument("--erase", action="store_true", help="Borra las de --leads. No se puede deshacer.")

    def handle(self, *args: Any, contact: str, export: str | None, erase: bool, **options: Any) -> None:
        firm = firm_named(options["firm"])
        with scope(firm=firm):
            try:
                found = find_by_contact(contact_key(contact))
            except ValidationError as error:
                raise CommandError(error.message) from None
            self.show(found)
            if erase and not options["leads"]:
                raise CommandError("Para borrar, confirma con --leads los números de las solicitudes que son suyas.")
            leads = _chosen(found, options["leads"])
            if export:
                _export(export, firm, leads, found.contracts)
                self.stdout.write(f"Exportado a {export}.")
            if erase:
                kept = erase_leads(firm, [lead.pk for lead in leads], Erasure.Reason.REQUEST)
                self.stdout.write(f"Solicitudes borradas: {len(leads)}.")
                self.show_contracts(kept)

    def show(self, found: Found) -> None:
        if not (found.leads or found.contracts):
            raise CommandError("La empresa no tiene nada con ese teléfono o correo.")
        for lead in (*found.leads, *found.related):
            doubt = "\t(solo comparte otro dato de contacto)" if lead in found.related else ""
            self.stdout.write(
                f"{lead.pk}\t{lead.created_at:%d/%m/%Y}\t{lead.name!r}\t{lead.phone}\t{lead.email}{doubt}"
            )
        self.show_contracts(found.contracts)

    def show_contracts(self, contracts: Iterable[KeptContract]) -> None:
        for contract in contracts:
            self.stdout.write(f"{contract}: se conserva hasta el {contract.keep_until:%d/%m/%Y}.")


def _chosen(found: Found, numbers: list[int] | None) -> list[Lead]:
    if not numbers:
        return found.leads
    offered = {lead.pk: lead for lead in (*found.leads, *found.related)}
    if strangers := sorted(set(numbers) - offered.keys()):
        raise CommandError(f"La solicitud {strangers[0]} no está entre las de esa persona.")
    return [offered[number] for number in sorted(set(numbers))]


def _export(path: str, firm: Firm, leads: list[Lead], contracts: list[KeptContract]) -> None:
    try:
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as archive:
            write_export(archive, firm, leads, contracts)
    except OSError as error:
        raise CommandError(f"No se ha podido exportar a {path}: {error.strerror}.") from None
