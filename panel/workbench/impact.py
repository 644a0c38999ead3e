"""Which recent leads an edit would make read differently."""

from dataclasses import dataclass
from functools import cache

from interpretation.lexicon.editing import Edit, lexicon_after
from interpretation.lexicon.entries import Lexicon
from interpretation.lexicon.meanings import Meanings
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.store import current_lexicon, overlay
from interpretation.renovation.likeness import Likeness
from panel.workbench.bench import Bench
from panel.workbench.findings import Finding, renovation_findings
from plano.firms.models import Firm
from voice.leads.models import Lead

RECENT_LEADS = 200
MAX_LEXICONS = 6
"""A firm with entries of its own needs an index built for it, which costs about as much as going over all the leads."""


@dataclass(frozen=True)
class Difference:
    lead: Lead
    lost: list[Finding]
    gained: list[Finding]


@dataclass(frozen=True)
class Impact:
    read: int
    changed: int
    differences: list[Difference]
    """Empty for whoever may not see leads."""


def impact(bench: Bench, edit: Edit) -> Impact:
    """Each lead is read as its own firm would read it, with and without the edit."""
    edited = lexicon_after(bench.shelf, edit)
    recent = bench.leads_to_count().exclude(taste_text="", call_answers__isnull=True).prefetch_related("firm")
    lexicons: dict[Firm, tuple[Lexicon, Lexicon]] = {}
    likeness = cache(Likeness)
    read, differences = 0, []
    for lead in recent[:RECENT_LEADS]:
        if lead.firm not in lexicons:
            if len({after for _, after in lexicons.values()}) == MAX_LEXICONS:
                break
            lexicons[lead.firm] = _before_and_after(bench, lead.firm, edited)
        read += 1
        pair = lexicons[lead.firm]
        if not likeness(*pair).holds_for(lead.raw.taste_text) and (found := difference(lead, *pair, bench.meanings)):
            differences.append(found)
    return Impact(read, len(differences), differences if bench.shows_leads else [])


def _before_and_after(bench: Bench, firm: Firm, edited: Lexicon) -> tuple[Lexicon, Lexicon]:
    before = current_lexicon(bench.shelf.domain, firm)
    if bench.shelf.firm or before is bench.lexicon:
        return before, edited
    return before, overlay(edited, Shelf(bench.shelf.domain, firm).entries())


def difference(lead: Lead, before: Lexicon, after: Lexicon, meanings: Meanings) -> Difference | None:
    old, new = (renovation_findings(lead.raw, each, meanings) for each in (before, after))
    lost = [finding for finding in old if finding not in new and not finding.unknown]
    gained = [finding for finding in new if finding not in old and not finding.unknown]
    return Difference(lead, lost, gained) if lost or gained else None
