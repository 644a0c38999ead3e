"""The forms for prices that the admin and the panel share."""

from typing import Any

from django import forms

from plano.budget.prices import PriceBook
from plano.budget.vocabulary import Calidad
from plano.catalog.book import price_book
from plano.catalog.models import AjusteRule
from plano.catalog.starter_book import starter_book


class PickList(forms.CheckboxSelectMultiple):
    """For a long list: it shows what is ticked, and the rest are found by typing."""

    template_name = "catalog/pick_list.html"

    class Media:
        css = {"all": ["catalog/finder.css"]}
        js = [forms.Script("catalog/finder.js", defer=True)]


def pick_list(label: str, help_text: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, help_text=help_text, required=False, widget=PickList)


class AjusteRuleForm(forms.ModelForm):
    works = pick_list("Precios de obra a los que afecta", "Sin marcar ninguno, afecta a toda la obra.")

    class Meta:
        model = AjusteRule
        fields = ["label", "motivo", "tipo", "factor", "precio", "triggers", "works", "active"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # In the admin, a new rule has no firm yet.
        book = price_book(self.instance.firm) if self.instance.firm_id else starter_book()
        if works := self.fields.get("works"):
            works.choices = work_labels(book)  # type: ignore[attr-defined]


def work_labels(book: PriceBook) -> dict[str, str]:
    return {key: work.label for (key, calidad), work in book.works.items() if calidad is Calidad.MEDIA}
