"""The forms for prices that the admin and the panel share."""

from typing import Any

from django import forms

from plano.budget.prices import PriceBook
from plano.budget.vocabulary import Calidad
from plano.catalog.imports.words import unit_of
from plano.catalog.models import CatalogItem
from plano.web.edits import EditForm

SHARE_NEEDED = "Di qué parte del precio son materiales: de eso depende el IVA reducido."


class PickList(forms.CheckboxSelectMultiple):
    """A widget for a long list: it shows what is ticked, and the rest are found by typing."""

    template_name = "catalog/pick_list.html"

    class Media:
        css = {"all": ["catalog/finder.css"]}
        js = [forms.Script("catalog/finder.js", defer=True)]


def pick_list(label: str, help_text: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, help_text=help_text, required=False, widget=PickList)


def share_field(help_text: str = "El resto es mano de obra.", *, required: bool = False) -> forms.IntegerField:
    """The field for a share of materials. It starts empty: a figure filled in would move the tax unasked."""
    return forms.IntegerField(
        label="Materiales (%)",
        help_text=help_text,
        min_value=0,
        max_value=100,
        required=required,
        error_messages={"required": SHARE_NEEDED},
    )


class FirmRowForm(EditForm, forms.ModelForm):
    def _get_validation_exclusions(self) -> set[str]:
        """What is unique within a firm is checked even where the form does not ask for the firm."""
        excluded = super()._get_validation_exclusions()  # type: ignore[misc]
        return excluded - {"firm"} if self.instance.firm_id else excluded


class ItemForm(FirmRowForm):
    material_share = share_field("Solo si incluye la colocación. El resto es mano de obra.")

    class Meta:
        model = CatalogItem
        fields = [
            *("codigo", "nombre", "descriptor_render", "categoria", "calidad", "unidad"),
            *("precio", "coste", "fitted", "material_share", "active"),
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if codigo := self.fields.get("codigo"):
            # Budgets refer to an item by its code.
            codigo.disabled = bool(self.instance.pk)
        if not self.instance.fitted:
            self.initial["material_share"] = None

    def clean_unidad(self) -> str:
        return unit_of(self.cleaned_data["unidad"])

    def clean_material_share(self) -> int:
        share = self.cleaned_data["material_share"]
        if self["fitted"].data:
            if share is None:
                raise forms.ValidationError(SHARE_NEEDED)
            return share
        if share not in (None, 100) and "material_share" in self.changed_data:
            raise forms.ValidationError("Un suministro es todo material. Marca «incluye la colocación» o déjalo vacío.")
        return 100


def work_labels(book: PriceBook) -> dict[str, str]:
    return {key: work.label for (key, calidad), work in book.works.items() if calidad is Calidad.MEDIA}
