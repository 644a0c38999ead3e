"""An ajuste's form is here and not with the catalog's, because what sets a rule off is the lexicon's."""

from collections.abc import Collection
from typing import Any

from django import forms

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.meanings import Meanings
from interpretation.lexicon.store import current_lexicon
from panel.prices.forms import MAX_KEY, lettered
from plano.budget.vocabulary import Categoria, TipoAjuste
from plano.catalog.book import price_book
from plano.catalog.forms import SHARE_NEEDED, FirmRowForm, pick_list, share_field, work_labels
from plano.catalog.models import AjusteRule
from plano.catalog.recipes import free_key
from plano.catalog.starter_book import starter_book
from plano.firms.models import Firm
from plano.web.forms import EuroField
from voice.preferences.materials import materials_of


def possible_triggers(firm: Firm | None, held: Collection[str] = ()) -> dict[str, str]:
    """All that a reading can set a rule off with. A material needs an item made of it, unless it is `held` already."""
    lexicon, book = current_lexicon(Domain.REFORMA, firm), price_book(firm) if firm else starter_book()
    names, materials = Meanings(Domain.REFORMA, firm, lexicon.entries).names, materials_of(lexicon, book)
    wanted = {*held, *(f"{item.categoria}.{materials.material_of(item)}" for item in book.items.values())}
    on_surfaces = {
        f"{categoria}.{material}": f"{categoria.label}: {name.lower()}"
        for categoria in Categoria
        for material, name in names["material"].items()
    }
    return names["condicion"] | names["acabado"] | {key: name for key, name in on_surfaces.items() if key in wanted}


class AjusteForm(FirmRowForm):
    precio = EuroField(label="Importe sin IVA (€)", help_text="Solo en un importe fijo.", required=False)
    material_share = share_field("Solo en un importe fijo. El resto es mano de obra.")
    triggers = forms.MultipleChoiceField(
        label="Se aplica cuando el cliente pide o menciona",
        help_text="En Vocabulario puedes enseñar más formas de decir cada cosa.",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Marca al menos una, o el ajuste no se aplicaría nunca."},
    )
    works = pick_list("Precios de obra a los que afecta", "Sin marcar ninguno, afecta a toda la obra.")

    class Meta:
        model = AjusteRule
        fields = ["label", "motivo", "tipo", "factor", "precio", "material_share", "triggers", "works", "active"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rule = self.instance
        # In the admin, a new rule has no firm yet.
        firm = rule.firm if rule.firm_id else None
        possible = possible_triggers(firm, rule.trigger_set)
        self.initial["triggers"] = sorted(rule.trigger_set & possible.keys())
        if rule.tipo != TipoAjuste.FIJO:
            self.initial.update(precio=None, material_share=None)
        offered = {"triggers": possible, "works": work_labels(price_book(firm) if firm else starter_book())}
        for name in offered.keys() & self.fields.keys():
            self.fields[name].choices = offered[name]  # type: ignore[attr-defined]

    def clean_label(self) -> str:
        return lettered(self.cleaned_data["label"])

    def clean_triggers(self) -> str:
        chosen, most = set(self.cleaned_data["triggers"]), AjusteRule._meta.get_field("triggers").max_length or 0
        if len(" ".join(chosen)) > most:
            raise forms.ValidationError("Son demasiadas para un ajuste: repártelas entre dos.")
        return self.instance.triggers if chosen == self.instance.trigger_set else " ".join(sorted(chosen))

    def clean(self) -> None:
        if self.errors:
            return
        data, rule = self.cleaned_data, self.instance
        is_fixed = data["tipo"] == TipoAjuste.FIJO
        for name in ["factor"] if is_fixed else ["precio", "material_share"]:
            if data[name] and name in self.changed_data:
                self.add_error(
                    name, f"No cuenta en un ajuste de tipo «{TipoAjuste(data['tipo']).label}»: déjalo vacío."
                )
            data[name] = getattr(rule, name) or (None if is_fixed else 0)
        for name, problem in {"precio": "Pon el importe.", "material_share": SHARE_NEEDED}.items():
            if is_fixed and data[name] is None:
                self.add_error(name, problem)
        if not rule.pk:
            taken = AjusteRule.objects.filter(firm=data.get("firm") or rule.firm).values_list("key", flat=True)
            rule.key = free_key(data["label"], set(taken), MAX_KEY)
