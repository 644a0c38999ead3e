"""What is done to several lines at once: those that are ticked, or a chapter's."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from panel.leads.concepto_form import ChapterChoice
from panel.leads.conceptos import open_card
from panel.leads.line_fields import MAX_CHAPTER_NAME, chapter_named
from panel.leads.pages import get_lead, refusals
from panel.leads.patches import edited, whole_page
from panel.prices.recipes import phrases
from plano.budget.limits import MAX_FACTOR
from plano.budget.recipe_checks import JOB_UNITS
from plano.budget.result import Apartado
from plano.budget.vocabulary import Unidad
from plano.firms.access import MemberRequest, member_required
from plano.web.forms import FigureField
from voice.leads.models import Lead
from voice.quotes import arranging, learning
from voice.quotes.editing import MAX_CONCEPTOS, Editor
from voice.quotes.models import Concepto

STEPS = {"subir": -1, "bajar": 1}


class SaveAsRecipeForm(forms.Form):
    label = forms.CharField(label="Nombre del trabajo", max_length=80, help_text="Como lo pediría un cliente.")
    cantidad = FigureField(label="Estos conceptos son para", initial=1, min_value=Decimal("0.01"), max_value=MAX_FACTOR)
    unidad = forms.ChoiceField(label="Unidad", choices=[(unit.value, unit.label) for unit in JOB_UNITS])


class ChapterForm(forms.Form):
    codigo = forms.CharField(label="Código", max_length=20, required=False)
    nombre = forms.CharField(label="Nombre", max_length=MAX_CHAPTER_NAME)


def _ticked(request: MemberRequest, lead: Lead) -> list[Concepto]:
    """The ticked lines. Their ids share one field, since a quote may have more lines than a request has fields."""
    listed = (request.POST.get("lineas") or request.GET.get("lineas", "")).split(",")[:MAX_CONCEPTOS]
    ids = [each[:12] for each in listed if each.isdecimal()]
    if rows := list(lead.quote.conceptos.filter(pk__in=ids, removed=False)):
        return rows
    raise ValidationError("Marca antes algún concepto.")


def _answers(request: MemberRequest, field: str) -> Any:
    """The card's posted answers, or None when it is only being opened: the bar posts the ticked lines alone."""
    return request.POST if field in request.POST else None


@member_required
@require_POST
def act(request: MemberRequest, pk: int) -> HttpResponse:
    lead, editor = get_lead(pk), Editor(request.user)
    with refusals(request):
        keys = [row.key for row in _ticked(request, lead)]
        if request.POST.get("accion") == "quitar":
            return edited(request, lead, arranging.remove_conceptos(lead.quote, editor, keys))
        form = ChapterChoice(_answers(request, "capitulo"), lead.quote)
        if form.is_valid():
            edit = arranging.move_to_chapter(lead.quote, editor, keys, form.cleaned_data["capitulo"])
            return edited(request, lead, edit)
        return open_card(request, lead, "panel/leads/move_form.html", form=form, count=len(keys))
    return whole_page(request, pk)


@member_required
@require_POST
def make_recipe(request: MemberRequest, pk: int) -> HttpResponse:
    lead, form = get_lead(pk), SaveAsRecipeForm(_answers(request, "label"))
    with refusals(request):
        lines = [row.partida for row in _ticked(request, lead)]
        if form.is_valid():
            with refusals(request, form), transaction.atomic():
                label, unidad, cantidad = (form.cleaned_data[name] for name in ("label", "unidad", "cantidad"))
                said = phrases.typed_phrases(label, [label])
                recipe = learning.make_recipe(lead.quote, lines, label, Unidad(unidad), cantidad, request.user)
                # A name that already means something else goes on meaning that in what clients write.
                if not phrases.clashes(recipe, said):
                    phrases.save_phrases(recipe, said, request.user)
                messages.success(request, f"«{recipe}» ya es uno de tus trabajos.")
                return whole_page(request, pk)
        return open_card(request, lead, "panel/leads/recipe_form.html", form=form, count=len(lines))
    return whole_page(request, pk)


@member_required
def chapter(request: MemberRequest, pk: int) -> HttpResponse:
    lead, editor = get_lead(pk), Editor(request.user)
    with refusals(request):
        own = chapter_named(request.GET.get("capitulo", ""))
        if not isinstance(own, Apartado):
            raise ValidationError("Solo se cambian los capítulos propios.")
        if step := STEPS.get(request.POST.get("accion", "")):
            return edited(request, lead, arranging.move_chapter(lead.quote, editor, own, step), redraw=True)
        form = ChapterForm(request.POST or None, initial={"codigo": own.codigo, "nombre": own.label})
        if form.is_valid():
            renamed = Apartado(form.cleaned_data["codigo"], form.cleaned_data["nombre"], own.parent)
            return edited(request, lead, arranging.rename_chapter(lead.quote, editor, own, renamed), redraw=True)
        return open_card(request, lead, "panel/leads/chapter_form.html", form=form)
    return whole_page(request, pk)
