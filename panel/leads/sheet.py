"""A quote's lines and sums, ready to print: whole for its page, or only those that an edit has moved."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from textwrap import shorten
from typing import Any, TypedDict

from django.urls import reverse
from django.utils.html import format_html_join

from panel.leads.line_fields import chapter_id, chapter_title
from plano.budget.money import euros, exact_figure
from plano.budget.result import DISCOUNT_KEY, Apartado, Partida
from plano.budget.vocabulary import Origen
from plano.firms.access import MemberRequest
from voice.leads.jobs import Group, by_job, of_no_job, shown_jobs, valued_jobs
from voice.leads.models import Lead
from voice.offers.agreements import agreement_of
from voice.offers.sending import agreed_picks
from voice.quotes.editing import last_undoable
from voice.quotes.models import Concepto
from voice.quotes.review import margin_of, still_unpriced
from voice.quotes.tally import QuoteTally

BY_JOB = "budget_by_job"
"""The session's key for showing the budget by job, so that the choice outlasts each edit."""
OPTIONAL = "opcionales"
EXCERPT = 70


class LineRow(TypedDict):
    """A line as text, ready to print: filters and lookups in the template would take most of a long page's time."""

    id: str
    url: str
    label: str
    badges: str
    note: str
    cantidad: str
    unidad: str
    precio: str
    importe: str
    warning: str
    estimated: bool
    fixed_price: bool
    """Whether the price is read-only: it shows the labour alone, which is not what typing over it would replace."""
    group: str
    after: str
    """In a patch, the ids of its group and of the row above."""


class Sheet:
    def __init__(self, request: MemberRequest, lead: Lead, tally: QuoteTally) -> None:
        self.request, self.lead, self.tally, self.agreement = request, lead, tally, agreement_of(lead)
        self.budget = tally.budget.choosing(agreed_picks(lead)) if self.agreement else tally.budget
        self.prefs, self.by_job = lead.quote.preferences, request.session.get(BY_JOB, False)
        self.valued = valued_jobs(self.budget, tally.valuations)
        self._address = reverse("panel:concepto-edit", args=[lead.pk, 0]).removesuffix("0/")

    @cached_property
    def groups(self) -> list[Group]:
        if self.by_job:
            groups = by_job(self.prefs, self.budget, self.valued)
        else:
            groups = [
                Group(chapter_title(each.capitulo), each.partidas, id=chapter_id(each.capitulo))
                for each in self.budget.chapters
            ]
        optional = self.budget.opcionales
        return [*groups, Group("Opcionales", optional, "fuera del total", OPTIONAL)] if optional else groups

    @property
    def sums(self) -> dict[str, Any]:
        """What the summary and the foot of the budget show."""
        lead, budget, target = self.lead, self.budget, self.prefs.presupuesto_target
        return {
            "lead": lead,
            "quote": lead.quote,
            "agreement": self.agreement,
            "prefs": self.prefs,
            "budget": budget,
            "by_job": self.by_job,
            "valued": self.valued,
            "of_no_job": of_no_job(self.prefs, budget, self.valued),
            "unpriced": still_unpriced(self.prefs, self.tally.valuations),
            "unpriced_lines": sum(line.por_valorar for line in budget.partidas),
            "gap": target and budget.total - target,
            "margin": margin_of(budget, self.tally.costs, lead.firm.usual_margin),
            "undoable": last_undoable(lead.quote, self.request.user),
        }

    def all_rows(self, conceptos: Iterable[Concepto]) -> list[tuple[dict[str, Any], list[LineRow]]]:
        stored = {row.key: row for row in conceptos}
        return [
            (self.heading(group), [self._row(line, stored.get(line.key)) for line in group.partidas])
            for group in self.groups
        ]

    def heading(self, group: Group) -> dict[str, Any]:
        chapter = None if self.by_job or group.id == OPTIONAL else group.partidas[0].chapter
        return {
            "id": _dom_id(group),
            "title": group.title,
            "place": group.place,
            "count": str(len(group.partidas)),
            "importe": group.importe,
            "chapter": chapter and group.id,
            "is_own": isinstance(chapter, Apartado),
        }

    def moved(self, keys: Collection[str], *, in_place: bool) -> dict[str, Any]:
        """The lines with those keys and those that follow others, each with its place; and which have gone.

        Unless they were only changed in place, any chapter may have lost one, and so all the headings go too.
        """
        lines = self.budget.lines
        wanted = {*keys, DISCOUNT_KEY, *(line.key for line in lines if line.applies_to or _follows_others(line))}
        stored = {row.key: row for row in self.lead.quote.conceptos.filter(key__in=wanted)}
        rows, jobs = [], {row.computed["actuacion"] for row in stored.values()}
        for group in self.groups:
            for at, line in enumerate(group.partidas):
                if line.key in wanted:
                    after = self._line_id(group.partidas[at - 1].key) if at else ""
                    row = stored.get(line.key)
                    rows.append(self._row(_with_prose(line, row), row, _dom_id(group), after))
        shown, places = {row["id"] for row in rows}, {row["group"] for row in rows}
        return {
            "rows": rows,
            "gone": [line_id for key in wanted if (line_id := self._line_id(key)) not in shown],
            "headings": [self.heading(group) for group in self.groups if _dom_id(group) in places or not in_place],
            "jobs": [job for job in shown_jobs("", self.prefs, self.budget) if job.job.id in jobs],
            "stored": list(stored.values()),
        }

    def _line_id(self, key: str) -> str:
        return f"linea-{self.tally.ids.get(key, key)}"

    def _row(self, line: Partida, concepto: Concepto | None, group: str = "", after: str = "") -> LineRow:
        notes = [
            line.codigo,
            line.estancia,
            line.texto and shorten(line.texto[: 2 * EXCERPT], EXCERPT, placeholder="…"),
        ]
        if line.allowance:
            notes.insert(2, f"Material hasta {euros(line.allowance)}/{line.unidad.label}")
        badges = list(self._badges(line, concepto))
        return LineRow(
            id=self._line_id(line.key),
            url=f"{self._address}{concepto.pk}/" if concepto else "",
            label=line.label,
            badges=format_html_join("", ' <span class="badge {}">{}</span>', badges) if badges else "",
            note=" · ".join(filter(None, notes)),
            cantidad=exact_figure(line.cantidad),
            unidad=line.unidad.label,
            precio="" if line.por_valorar else euros(line.precio_unitario).split()[0],
            importe="Por valorar" if line.por_valorar else euros(line.importe),
            warning=concepto.warning if concepto else "",
            estimated=line.estimada,
            fixed_price=line.aporta_cliente,
            group=group,
            after=after,
        )

    def _badges(self, line: Partida, concepto: Concepto | None) -> Iterable[tuple[str, str]]:
        if line.words and not self.by_job:
            yield "asked", "Lo pide"
        if line.origen is Origen.AJUSTE:
            yield "", line.origen.label
        if concepto and line.origen is not Origen.MANUAL and concepto.edits.keys() - {"apartado", "capitulo"}:
            yield "info", "Editado"
        if line.mediciones:
            yield "", "Medido"
        if line.aporta_cliente:
            yield "", "Material del cliente"


def _with_prose(line: Partida, stored: Concepto | None) -> Partida:
    """The line with its stored texts, since a tally's lines have only their figures."""
    return replace(stored.partida, precio_unitario=line.precio_unitario) if stored else line


def _follows_others(line: Partida) -> bool:
    return line.surcharge is not None or line.minimum is not None


def _dom_id(group: Group) -> str:
    return f"grupo-{hashlib.sha256(group.id.encode()).hexdigest()[:10]}"
