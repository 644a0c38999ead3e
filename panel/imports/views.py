"""The browser keeps the chosen file and sends it with each step, so nothing is stored between preview and import."""

import hashlib
from dataclasses import replace
from io import BytesIO
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect

from panel.imports.forms import LayoutForm, QuestionsForm, UploadForm
from plano.budget.money import euros
from plano.catalog.book import price_book
from plano.catalog.imports.changes import ItemUpdate, apply_import, preview_import
from plano.catalog.imports.columns import FIELDS
from plano.catalog.imports.export import export_csv, export_xlsx
from plano.catalog.imports.reader import read
from plano.catalog.imports.reading import MAX_MEGABYTES
from plano.catalog.imports.recipes_export import export_recipes
from plano.firms.access import MemberRequest, member_required
from plano.web.request_size import takes_a_file_of

SHOWN = 50


@takes_a_file_of(MAX_MEGABYTES)
@member_required
def upload(request: MemberRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return _page(request, {"form": form})
    name, data = form.cleaned_data["file"].name, form.data_of_file()
    digest = hashlib.sha256(data).hexdigest()
    # Answers about one file say nothing about the next.
    answers = request.POST if request.POST.get("digest") == digest else {}
    layout, questions = LayoutForm(answers, FIELDS), QuestionsForm(answers)
    reading, given = read(data, layout.options(questions.answer("overheads"))), questions.answers()
    if not request.member.sees_costs:
        reading = replace(reading, rows=[replace(row, coste=None) for row in reading.rows])
    asks_fitting = any(row.fitted is None for row in reading.rows)
    unanswered = asks_fitting and given.fitting is None
    if "confirm" in answers and not unanswered:
        preview = apply_import(request.firm, reading, given, source=name, user=request.user)
        if not (preview.problems or preview.questions):
            messages.success(request, f"Lista importada. {preview.summary}")
            return HttpResponseClientRedirect(request.path) if request.htmx else redirect(request.path)
    else:
        preview = preview_import(request.firm, reading, given)
    layout.offer_choices(reading.columns, reading.sheets)
    context = {
        "form": form,
        "digest": digest,
        "reading": reading,
        "preview": preview,
        "layout": layout,
        "questions": questions,
        "asks_fitting": asks_fitting,
        "unanswered": unanswered or bool(preview.questions),
        "changes": [(change.item, _differences(change)) for change in preview.changed[:SHOWN]],
        "shown": SHOWN,
    }
    return _page(request, context)


@member_required
@require_GET
def export(request: MemberRequest, format: str) -> FileResponse:
    data = (export_csv if format == "csv" else export_xlsx)(request.firm, with_costs=request.member.sees_costs)
    return FileResponse(BytesIO(data), as_attachment=True, filename=f"precios-{request.firm.slug}.{format}")


@member_required
@require_GET
def recipes(request: MemberRequest) -> FileResponse:
    data = export_recipes(price_book(request.firm))
    return FileResponse(BytesIO(data), as_attachment=True, filename=f"trabajos-{request.firm.slug}.xlsx")


def _page(request: MemberRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"panel/imports/{'preview' if request.htmx else 'upload'}.html", context)


def _differences(change: ItemUpdate) -> list[tuple[str, str, str]]:
    return [
        (FIELDS[field], _shown(field, old), _shown(field, getattr(change.item, field)))
        for field, old in change.before.items()
    ]


def _shown(field: str, value: Any) -> str:
    if value is None or value == "":
        return "nada"
    if field == "fitted":
        return "sí" if value else "no"
    return euros(value) if field in ("precio", "coste") else str(value)
