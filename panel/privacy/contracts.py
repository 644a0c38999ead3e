"""What the law makes a firm keep of a person who is erased: the quotes that they agreed to."""

from datetime import date

from django.utils import timezone

from panel.privacy.models import KeptContract
from plano.firms.models import CONTRACT_YEARS
from voice.leads.models import Lead
from voice.offers.models import SentVersion


def contracts_to_keep(lead: Lead) -> list[KeptContract]:
    """The contracts that must outlive a lead, not yet saved.

    Each names its version's own PDF: the acceptance's, and any withdrawal's.
    """
    agreed = _agreed(lead)
    if not agreed:
        return []
    # A change and the quote that it amends are one contract, so they end together.
    last_year = max(day.year for version in agreed for day in _dates(version))
    keep_until = date(last_year + CONTRACT_YEARS, 12, 31)
    return [_kept(version, keep_until) for version in agreed] if keep_until >= timezone.localdate() else []


def _agreed(lead: Lead) -> list[SentVersion]:
    """The versions that were agreed.

    A job that the firm marked as won was agreed outside Plano, on the last one sent.
    """
    versions = list(lead.versions.all())
    accepted = [version for version in versions if version.was_agreed]
    return accepted or (versions[:1] if lead.status == Lead.Status.WON else [])


def _dates(version: SentVersion) -> list[date]:
    agreed_on = timezone.localdate(version.answered_at) if version.answered_at else version.valid_until
    return [agreed_on, *filter(None, [version.offer.starts_on, version.offer.ends_on])]


def _kept(version: SentVersion, keep_until: date) -> KeptContract:
    client = version.offer.client
    return KeptContract(
        firm_id=version.firm_id,
        number=version.number,
        version=version.version,
        pdf=version.agreed_pdf.name or version.pdf.name,
        name=client.name,
        phone=client.phone,
        email=client.email,
        options=[line.label for line in version.picked_lines],
        total=version.agreed_offer.budget.total,
        accepted_at=version.answered_at if version.is_accepted else None,
        accepted_by=version.answered_by if version.is_accepted else "",
        keep_until=keep_until,
    )
