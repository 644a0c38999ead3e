"""Finding a person among a firm's leads. Plano proposes; a member says which are really theirs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from email.utils import parseaddr
from itertools import chain

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models.fields.json import KT

from panel.privacy.models import KeptContract
from plano.web.forms import international_phone
from voice.leads.models import Lead
from voice.offers.models import Mail, SentVersion

MAX_FOUND = 200
GMAIL = ("gmail.com", "googlemail.com")


@dataclass(frozen=True)
class Found:
    leads: list[Lead]
    related: list[Lead]
    """Leads that only share a phone or an email with a match: perhaps a relative's."""
    contracts: list[KeptContract]


def contact_key(typed: str) -> str:
    """One spelling for a phone or an email, however it was typed. Raises ValidationError for anything else."""
    try:
        if "@" not in typed:
            return international_phone(typed)
        address = parseaddr(typed.strip().lower().removeprefix("mailto:"))[1]
        validate_email(address)
    except ValidationError:
        raise ValidationError("Escribe un teléfono o un correo completo.", code="invalid") from None
    return _mailbox(address)


def _mailbox(address: str) -> str:
    local, _, domain = address.lower().rpartition("@")
    local = local.partition("+")[0]
    return f"{local.replace('.', '')}@{GMAIL[0]}" if domain in GMAIL else f"{local}@{domain}"


def _stored_key(contact: str) -> str:
    """A stored contact's key. A phone is either international or as a quote prints it, without Spain's prefix."""
    if "@" in contact:
        return _mailbox(contact)
    return ("+" if contact.startswith("+") else "+34") + "".join(filter(str.isdigit, contact))


def _keys_by_row(rows: Iterable[tuple]) -> dict[int, set[str]]:
    keys: dict[int, set[str]] = defaultdict(set)
    for pk, *contacts in rows:
        keys[pk].update(_stored_key(contact) for contact in contacts if contact)
    return keys


def _lead_keys() -> dict[int, set[str]]:
    """Each lead's contact keys, with the addresses that its quote was mailed to or printed before a correction."""
    return _keys_by_row(
        chain(
            Lead.objects.values_list("pk", "phone", "email"),
            Mail.objects.exclude(to="").values_list("lead", "to"),
            SentVersion.objects.values_list("lead", KT("offer_data__client__phone"), KT("offer_data__client__email")),
        )
    )


def find_by_contact(key: str) -> Found:
    keys = _lead_keys()
    return _found({pk for pk in keys if key in keys[pk]}, keys, key)


def find_from_lead(lead: Lead) -> Found:
    return _found({lead.pk}, _lead_keys())


def _found(matched: set[int], keys: dict[int, set[str]], *asked: str) -> Found:
    theirs = set(asked).union(*(keys[pk] for pk in matched))
    related = {pk for pk in keys if keys[pk] & theirs} - matched
    contracts = _keys_by_row(KeptContract.objects.values_list("pk", "phone", "email"))
    return Found(
        leads=list(Lead.objects.select_related("quote").filter(pk__in=sorted(matched)[-MAX_FOUND:])),
        related=list(Lead.objects.select_related("quote").filter(pk__in=sorted(related)[-MAX_FOUND:])),
        contracts=list(KeptContract.objects.filter(pk__in=[pk for pk in contracts if contracts[pk] & theirs])),
    )
