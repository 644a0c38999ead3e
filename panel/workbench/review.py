"""Between proposing an edit and saving it: what it changes, what it clashes with, and which leads it would alter."""

from dataclasses import astuple, dataclass, replace
from itertools import islice
from typing import Self

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from interpretation.lexicon import editing
from interpretation.lexicon.conflicts import Conflict, conflicts
from interpretation.lexicon.editing import Edit
from interpretation.lexicon.entries import Entry
from interpretation.lexicon.meanings import is_grammar
from panel.workbench.bench import Bench, Described
from panel.workbench.impact import impact
from voice.leads.models import Lead
from voice.leads.orchestrator import try_pricing

SHOWN = 40


@dataclass(frozen=True)
class ProposedEdit:
    edit: Edit
    note: str = ""
    page: str = "entries"
    """Where the person goes on from."""
    lead: int | None = None
    """The lead that it was taught on: it is priced again, and the person goes back to it instead."""

    def back(self, bench: Bench) -> str:
        return reverse("panel:lead", args=[self.lead]) if self.lead else bench.url(self.page)

    def seal(self, bench: Bench) -> str:
        """The proposal, signed to travel through the review page. It is good for that shelf alone."""
        return signing.dumps(astuple(self), salt=_salt(bench), compress=True)

    @classmethod
    def unseal(cls, sealed: str, bench: Bench) -> Self:
        try:
            sides, *rest = signing.loads(sealed, salt=_salt(bench))
        except signing.BadSignature:
            raise BadRequest from None
        return cls(Edit(*(tuple(Entry(*row) for row in side) for side in sides)), *rest)


def _salt(bench: Bench) -> str:
    firm = bench.shelf.firm
    return f"workbench {bench.shelf.domain} {firm and firm.pk}"


@dataclass(frozen=True)
class Summary:
    added: list[Described]
    removed: list[Described]
    more_added: int
    more_removed: int

    @classmethod
    def of(cls, bench: Bench, edit: Edit, most: int) -> Self:
        added, removed = ([bench.describe(entry) for entry in side[:most]] for side in (edit.added, edit.removed))
        return cls(added, removed, len(edit.added) - len(added), len(edit.removed) - len(removed))


def review(request: HttpRequest, bench: Bench, proposal: ProposedEdit) -> HttpResponse:
    edit = proposal.edit.on(bench.shelf.entries())
    if not edit:
        return _save(request, bench, proposal)
    bench.authorize(edit)
    clashes = list(islice(conflicts(bench.shelf, edit), SHOWN + 1))
    return bench.render(
        request,
        "review",
        summary=Summary.of(bench, edit, SHOWN),
        warnings=list(dict.fromkeys(_warning(bench, clash) for clash in clashes[:SHOWN])),
        more_warnings=len(clashes) > SHOWN,
        impact=impact(bench, edit) if bench.reads_leads else None,
        sealed=replace(proposal, edit=edit).seal(bench),
        back=proposal.back(bench),
    )


def save_or_review(request: HttpRequest, bench: Bench, proposal: ProposedEdit) -> HttpResponse:
    """One step, unless the person asks to see the effect first or the phrase already means something else."""
    if "preview" in request.POST or any(conflicts(bench.shelf, proposal.edit)):
        return review(request, bench, proposal)
    return _save(request, bench, proposal)


@require_POST
def confirm(request: HttpRequest, bench: Bench) -> HttpResponse:
    return _save(request, bench, ProposedEdit.unseal(request.POST.get("proposal", ""), bench))


def _save(request: HttpRequest, bench: Bench, proposal: ProposedEdit) -> HttpResponse:
    bench.authorize(proposal.edit.on(bench.shelf.entries()))
    try:
        change = editing.save(bench.shelf, bench.user, proposal.edit, proposal.note)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect(proposal.back(bench))
    if change:
        messages.success(request, "Vocabulario guardado. Puedes deshacerlo en su historial.")
    else:
        messages.info(request, "El vocabulario ya era así: no hay nada que cambiar.")
    if proposal.lead and (lead := bench.leads().filter(pk=proposal.lead).first()):
        _reprice(request, bench, lead)
    return redirect(proposal.back(bench))


def _reprice(request: HttpRequest, bench: Bench, lead: Lead) -> None:
    before = lead.quote.detected
    try_pricing(lead, bench.user)
    if not lead.pricing_failed and lead.quote.detected == before:
        messages.warning(request, "Esta solicitud se lee igual que antes. Copia la frase tal como la dice el cliente.")


def _warning(bench: Bench, conflict: Conflict) -> str:
    phrase, other = conflict.entry.phrase, bench.describe(conflict.other)
    if bench.shelf.firm and is_grammar(bench.shelf.domain, conflict.other):
        return f"Plano ya usa «{phrase}» para entender las frases. Tu entrada puede cambiar cómo se leen muchas."
    if conflict.replaces:
        return f"Para Plano, «{phrase}» es {other.kind}: {other.meaning}. En tu empresa dejará de serlo."
    return f"«{phrase}» también es {other.kind}: {other.meaning}. Con dos significados, puede leerse el que no esperas."
