"""Try a sentence: what is read, from which words, and by which entry."""

import re
from dataclasses import dataclass
from itertools import groupby

from django.http import HttpRequest, HttpResponse

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.models import LexiconEntry
from panel.workbench.bench import Bench, Described
from panel.workbench.findings import Finding, property_findings, renovation_findings
from panel.workbench.forms import SentenceForm
from plano.api.refusals import Refusal
from plano.budget.vocabulary import TipoReforma
from voice.leads.detected import TextRun
from voice.preferences.shapes import RawCallData

_BETWEEN_RULES = re.compile(r" \+ |; ")
"""How the readers join the rules of entries that decided together."""


@dataclass(frozen=True)
class Cited:
    entry: Described
    pk: int | None
    """None for a shared entry, seen from a firm's bench."""


def try_sentence(request: HttpRequest, bench: Bench) -> HttpResponse:
    """Reads a trial sentence. It comes by POST: people paste their customers' words, and a URL ends up in logs."""
    form = SentenceForm(request.POST or None)
    if bench.shelf.domain is Domain.INMUEBLE:
        del form.fields["tipo"]
    if not form.is_valid():
        return bench.render(request, "trial", form=form)
    text = form.cleaned_data["text"]
    try:
        if bench.shelf.domain is Domain.INMUEBLE:
            findings = property_findings(text)
        else:
            raw = RawCallData(TipoReforma(form.cleaned_data["tipo"]), taste_text=text)
            findings = renovation_findings(raw, bench.lexicon, bench.meanings)
    except Refusal as refusal:
        form.add_error("text", str(refusal))
        return bench.render(request, "trial", form=form)
    return bench.render(request, "trial", form=form, pieces=_pieces(text, findings), rows=_cited(bench, findings))


def _by_rule(lexicon: Lexicon) -> dict[str, Entry]:
    return {entry.rule: entry for entry in lexicon.entries}


def _cited(bench: Bench, findings: list[Finding]) -> list[tuple[Finding, list[Cited]]]:
    by_rule = bench.lexicon.derive(_by_rule)
    rules = [_BETWEEN_RULES.split(finding.source.rule) if finding.source else [] for finding in findings]
    behind = [[by_rule[rule] for rule in named if rule in by_rule] for named in rules]
    rows = bench.shelf.rows(LexiconEntry).filter(phrase__in={entry.phrase for entries in behind for entry in entries})
    own = {row.entry: row.pk for row in rows}
    return [
        (finding, [Cited(bench.describe(entry), own.get(entry)) for entry in entries])
        for finding, entries in zip(findings, behind, strict=True)
    ]


def _pieces(text: str, findings: list[Finding]) -> list[TextRun]:
    tones = {
        at: finding.tone
        for finding in sorted(findings, key=lambda finding: finding.tone, reverse=True)
        if finding.source
        for at in range(finding.source.start, finding.source.end)
    }
    runs = groupby(enumerate(text), key=lambda placed: tones.get(placed[0]))
    return [TextRun("".join(char for _, char in run), tone) for tone, run in runs]
