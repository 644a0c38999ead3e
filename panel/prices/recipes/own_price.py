"""The part of a recipe's form that gives it a price of its own, from today or from a later day."""

from datetime import date

from django import forms
from django.utils import timezone

from panel.prices.recipes.amounts import amount_fields, typed_amounts
from plano.budget.vocabulary import Calidad
from plano.catalog.forms import SHARE_NEEDED, share_field
from plano.catalog.models import Recipe, RecipePrice
from plano.catalog.services import terms_of
from plano.web.forms import DateInput


class OwnPriceFields(forms.Form):
    """The fields of a recipe's own price. They show today's or, where there is none yet, the first to come."""

    material_share = share_field()
    since = forms.DateField(
        label="En vigor desde",
        help_text="Con una fecha futura, hasta entonces rige el precio de hoy.",
        widget=DateInput,
    )
    cancelled = forms.MultipleChoiceField(
        label="Precios programados: marca los que quieras anular", required=False, widget=forms.CheckboxSelectMultiple
    )

    def offer_own_price(self, recipe: Recipe) -> None:
        today = timezone.localdate()
        self.versions = list(recipe.prices.all()) if recipe.pk else []
        self.past = [version for version in self.versions if version.since <= today]
        self.to_come = {str(version.since): version for version in self.versions if version.since > today}
        self.price = self.past[-1] if self.past else next(iter(self.to_come.values()), None)
        amounts = self.price.amounts if self.price else {}
        self.fields |= amount_fields(amounts, required=False)
        self.initial["since"] = max(self.price.since, today) if self.price else today
        self.initial["material_share"] = self.price.material_share if self.price and amounts else None
        self.fields["cancelled"].choices = {  # type: ignore[attr-defined]
            day: f"Desde el {version.since:%d/%m/%Y}: {terms_of(version)}" for day, version in self.to_come.items()
        }

    def own_price(self) -> tuple[RecipePrice | None, list[RecipePrice]]:
        """The new version of the recipe's price, if any, and the future prices that are called off."""
        cancelled = [self.to_come[day] for day in self.cleaned_data["cancelled"]]
        if not {*Calidad, "material_share", "since"}.intersection(self.changed_data):
            return None, cancelled
        if self.price and not self.past:
            # Changing a price that is still to come replaces it.
            cancelled.append(self.price)
        typed = self._typed_price()
        standing = self._standing_on(max(typed.since, timezone.localdate()), cancelled)
        if terms_of(typed) != terms_of(standing or RecipePrice()):
            return typed, cancelled
        if "since" in self.changed_data and not cancelled:
            problem = "Es la fecha en que empieza un precio nuevo: pon también el importe nuevo."
            raise forms.ValidationError({"since": problem})
        return None, cancelled

    def _typed_price(self) -> RecipePrice:
        amounts, share, since = typed_amounts(self), self.cleaned_data["material_share"], self.cleaned_data["since"]
        if amounts and share is None:
            raise forms.ValidationError({"material_share": SHARE_NEEDED})
        if self.past and since < (start := self.past[-1].since):
            raise forms.ValidationError({"since": f"No puede ser anterior al precio actual, del {start:%d/%m/%Y}."})
        return RecipePrice(since=since, material_share=share or 0, **{str(at): each for at, each in amounts.items()})

    def _standing_on(self, day: date, cancelled: list[RecipePrice]) -> RecipePrice | None:
        called_off = {price.since for price in cancelled}
        return next(
            (each for each in reversed(self.versions) if each.since <= day and each.since not in called_off), None
        )
