"""A version among the ones before it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from voice.offers.difference import OfferDifference, difference
from voice.offers.models import SentVersion
from voice.offers.options import picked_keys
from voice.quotes.offer import Offer


@dataclass(frozen=True)
class Comparison:
    baseline: SentVersion
    difference: OfferDifference
    has_other_options: bool
    """The newer offer has options that its total here leaves out, and that the client may have ticked."""


def baseline_among(earlier: Iterable[SentVersion]) -> SentVersion | None:
    """Newest first. What the client last agreed to or, failing that, what they last received."""
    versions = list(earlier)
    return next((version for version in versions if version.is_agreed), versions[0] if versions else None)


def baseline_of(version: SentVersion) -> SentVersion | None:
    earlier = version.lead.versions.filter(version__lt=version.version)
    return baseline_among(earlier.defer("offer_data", "qualities"))


def compare(baseline: SentVersion | None, offer: Offer) -> Comparison | None:
    """The options of an agreement count on both sides."""
    if baseline is None:
        return None
    before, after = baseline.offer, offer
    if baseline.is_agreed:
        before, after = baseline.agreed_offer, with_picks(offer, baseline.picks)
    return Comparison(baseline, difference(before, after), any(line.opcional for line in after.budget.lines))


def with_picks(offer: Offer, picks: Collection[str]) -> Offer:
    return replace(offer, budget=offer.budget.choosing(picked_keys(offer.budget, picks)))
