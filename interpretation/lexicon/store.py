"""The stored entries as the readers take them: compiled once in each process, and never stale."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.db import transaction
from django.db.models import Q, Subquery

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.meanings import is_grammar
from interpretation.lexicon.models import LexiconEntry, Revision, StarterDelivery, search_key
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.starter import starter_lexicon
from plano.firms.models import Firm

CACHED_FIRMS = 32


def current_lexicon(domain: Domain, firm: Firm | None = None) -> Lexicon:
    """One query while nothing has changed. It works inside any scope, or none."""
    # Tokens are read before entries: an edit in between costs one more rebuild, and is never missed.
    revisions = Revision._base_manager.filter(Q(firm=None) | Q(firm=firm), domain=domain)
    tokens: dict[int | None, Hashable] = dict(revisions.values_list("firm", "token"))
    shared = shared_lexicon(domain, tokens.get(None))
    if firm is None or firm.pk not in tokens:
        return shared
    return _with_own(shared, Shelf(domain, firm), tokens[firm.pk])


def shared_token(domain: Domain) -> Subquery:
    """What `shared_lexicon` takes, for a caller that has a query of its own to make."""
    return Subquery(Revision.objects.filter(domain=domain, firm=None).values("token"))


@lru_cache(maxsize=2 * len(Domain))
def shared_lexicon(domain: Domain, token: Hashable) -> Lexicon:
    stored, starter = Lexicon.of(Shelf(domain).entries() if token else ()), starter_lexicon(domain)
    return starter if stored.entries == starter.entries else stored


@lru_cache(maxsize=CACHED_FIRMS)
def _with_own(shared: Lexicon, shelf: Shelf, token: Hashable) -> Lexicon:
    return overlay(shared, shelf.entries())


def by_phrase(lexicon: Lexicon) -> dict[str, list[Entry]]:
    """For `Lexicon.derive`: the entries under their phrase's search key."""
    index = defaultdict(list)
    for entry in lexicon.entries:
        index[search_key(entry.phrase)].append(entry)
    return dict(index)


def overlay(shared: Lexicon, own: Iterable[Entry]) -> Lexicon:
    """A firm's lexicon: its own entries, the shared ones for every other phrase, and all of the grammar."""
    own = list(own)
    if not own:
        return shared
    index = shared.derive(by_phrase)
    rivals = (entry for mine in own for entry in index.get(search_key(mine.phrase), ()))
    return shared.edited(own, (entry for entry in rivals if not is_grammar(Domain.REFORMA, entry)))


@transaction.atomic
def load_starter_entries() -> None:
    """Brings the shared entries up to this release, leaving alone whatever a person has edited or deleted."""
    for domain in Domain:
        _deliver(Shelf(domain), starter_lexicon(domain))


def _deliver(shelf: Shelf, starter: Lexicon) -> None:
    delivery, _ = StarterDelivery.objects.select_for_update().get_or_create(domain=shelf.domain)
    delivered, shipped = set(delivery.rules), {entry.rule for entry in starter.entries}
    if delivered == shipped:
        return
    rows = shelf.rows(LexiconEntry)
    untouched = {row.pk: row.entry.rule for row in rows if row.starter}
    edited = {row.key for row in rows if row.pk not in untouched}
    withdrawn = {pk: rule for pk, rule in untouched.items() if rule not in shipped}
    rows.filter(pk__in=withdrawn).delete()
    new = [entry for entry in starter.entries if entry.rule not in delivered]
    shelf.add([entry for entry in new if not edited or search_key(entry.phrase) not in edited], starter=True)
    delivery.rules = sorted(delivered.difference(withdrawn.values()) | shipped)
    delivery.save()
