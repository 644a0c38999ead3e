"""Edit forms that two people can have open at once.

A form carries the values that it showed. When it comes back, each field that the person left alone takes the value
that is stored now, so validation, `changed_data` and `save()` all see the other person's work. Only a field that both
changed is an error, which names the other value; saving again overrules it.
"""

import json
from functools import cached_property
from typing import Any

from django import forms

SHOWN = "shown"
CONFLICT = "Otra persona lo ha cambiado a «%(theirs)s» mientras editabas. Si guardas otra vez, se queda lo tuyo."
_LONGEST_QUOTATION = 200

Plain = str | bool | list[str]


def _plain(value: Any) -> Plain:
    if isinstance(value, bool):
        return value
    if isinstance(value, list | tuple | set | frozenset):
        return sorted(map(str, value))
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _same(field: forms.Field, one: Plain, other: Plain) -> bool:
    """Whether two values of a field mean the same, as "12,5" and "12,50" do."""
    try:
        return one == other or field.to_python(one) == field.to_python(other)
    except forms.ValidationError:
        return False


class _MergedField(forms.BoundField):
    form: "EditForm"

    @property
    def is_tracked(self) -> bool:
        return not (self.is_hidden or self.field.disabled or isinstance(self.field, forms.FileField))

    @property
    def stored(self) -> Plain:
        return _plain(self.field.prepare_value(self.initial))

    @property
    def _typed(self) -> Plain:
        return _plain(super().data)

    @property
    def _is_untouched(self) -> bool:
        seen = self.form.seen
        return self.is_tracked and self.name in seen and _same(self.field, seen[self.name], self._typed)

    @property
    def data(self) -> Any:
        return self.field.prepare_value(self.initial) if self._is_untouched else super().data

    @property
    def is_disputed(self) -> bool:
        if not self.is_tracked or self.name not in self.form.seen or self._is_untouched:
            return False
        return not any(_same(self.field, self.stored, value) for value in (self.form.seen[self.name], self._typed))

    def _has_changed(self) -> bool:
        return self.name != SHOWN and not self._is_untouched and super()._has_changed()  # type: ignore[misc]

    def value(self) -> Any:
        if self.name != SHOWN:
            return super().value()
        shown = {field.name: field.stored for field in self.form.merged_fields if field.is_tracked}
        return json.dumps(shown, ensure_ascii=False, separators=(",", ":"))

    @property
    def stored_in_words(self) -> str:
        stored = self.stored
        if isinstance(stored, bool):
            return "sí" if stored else "no"
        labels = {str(value): str(label) for value, label in getattr(self.field, "choices", ())}
        words = ", ".join(labels.get(each, each) for each in (stored if isinstance(stored, list) else [stored]))
        return words[:_LONGEST_QUOTATION] or "nada"


class EditForm(forms.BaseForm):
    """Goes first among a form's bases: `class TermsForm(EditForm, forms.ModelForm)`.

    Build the form from what is stored now, also on a POST. `{{ form }}` prints the hidden field that it needs; a
    template that lays out its fields one by one adds `{{ form.shown }}`.
    """

    bound_field_class = _MergedField

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[SHOWN] = forms.Field(required=False, widget=forms.HiddenInput)

    @cached_property
    def seen(self) -> dict[str, Plain]:
        """The values that the page showed. A post that does not carry them is compared with what is stored."""
        try:
            return {name: _plain(value) for name, value in json.loads(self.data[self.add_prefix(SHOWN)]).items()}
        except (KeyError, ValueError, AttributeError, RecursionError):
            return {}

    @property
    def merged_fields(self) -> list[_MergedField]:
        return [field for field in self if isinstance(field, _MergedField)]

    @property
    def edits(self) -> dict[str, Any]:
        """The cleaned values of the fields that this person changed."""
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data}

    def _clean_fields(self) -> None:
        super()._clean_fields()  # type: ignore[misc]
        self.cleaned_data.pop(SHOWN, None)

    def full_clean(self) -> None:
        super().full_clean()
        for field in self.merged_fields if self.is_bound else ():
            if field.is_disputed:
                self.add_error(
                    field.name, forms.ValidationError(CONFLICT, "conflict", {"theirs": field.stored_in_words})
                )
