from typing import Any

from django import forms

from interpretation.lexicon.editing import Edit
from interpretation.lexicon.entries import Entry
from interpretation.lexicon.meanings import MAX_PHRASE, Meanings, check_phrase, tidy
from interpretation.lexicon.spreadsheet import MAX_BYTES, read_csv
from interpretation.text.folding import fold
from panel.workbench.bench import Bench
from panel.workbench.rejections import chosen, standing
from plano.budget.limits import MAX_TEXT
from plano.budget.vocabulary import TipoReforma
from voice.leads.detected import Detection
from voice.leads.models import Lead

MAX_PHRASES = 200


def meaning_choices(meanings: Meanings, *, grammar: bool = True, new_values: bool = False) -> list[tuple[str, Any]]:
    """Each is "kind:value", grouped by kind with the grammar last. "kind:" stands for a value that is not there yet."""
    groups: list[tuple[str, Any]] = [("", "Elige un significado")]
    offered = [kind for kind in meanings.kinds.values() if grammar or not kind.grammar]
    for kind in sorted(offered, key=lambda kind: (kind.grammar, fold(kind.title))):
        names = sorted(meanings.names[kind.name].items(), key=lambda named: fold(named[1]))
        if new_values and meanings.takes_new_values(kind.name):
            names.append(("", "Otro que no está en la lista"))
        title = f"Gramática: {kind.title}" if kind.grammar else kind.title
        groups.append((title, [(f"{kind.name}:{value}", name) for value, name in names]))
    return groups


class SentenceForm(forms.Form):
    text = forms.CharField(label="Frase de prueba", max_length=MAX_TEXT, widget=forms.Textarea)
    tipo = forms.ChoiceField(label="Qué se reforma", choices=TipoReforma.choices(), initial=TipoReforma.INTEGRAL.value)


class PhraseForm(forms.Form):
    """One phrase and what it means."""

    phrases = forms.CharField(label="Frase", max_length=MAX_PHRASE)
    meaning = forms.ChoiceField(label="Significa")

    def __init__(self, meanings: Meanings, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.meanings = meanings
        self.entries: tuple[Entry, ...] = ()
        choices = meaning_choices(meanings, new_values="new_value" in self.fields)
        self.fields["meaning"] = forms.ChoiceField(label="Significa", choices=choices)

    def clean_phrases(self) -> list[str]:
        phrases = [phrase for phrase in map(tidy, self.cleaned_data["phrases"].splitlines()) if phrase]
        if len(phrases) > MAX_PHRASES:
            raise forms.ValidationError(f"Escribe como mucho {MAX_PHRASES} frases, o impórtalas de un archivo.")
        for phrase in phrases:
            check_phrase(phrase)
        return phrases

    def clean(self) -> None:
        if not self.errors:
            kind, _, value = self.cleaned_data["meaning"].partition(":")
            value = value or self.cleaned_data["new_value"]
            if not value:
                raise forms.ValidationError({"new_value": "Escribe su nombre."})
            self.entries = tuple(self.meanings.entry(kind, value, phrase) for phrase in self.cleaned_data["phrases"])


class EntryForm(PhraseForm):
    new_value = forms.CharField(
        label="Nombre, si no está en la lista",
        required=False,
        max_length=40,
        help_text="Solo para un material nuevo: tal como figura en el nombre de tus artículos del catálogo.",
    )

    def __init__(self, meanings: Meanings, *args: Any, **kwargs: Any) -> None:
        super().__init__(meanings, *args, **kwargs)
        if not any(map(meanings.takes_new_values, meanings.kinds)):
            del self.fields["new_value"]


class NewEntriesForm(EntryForm):
    phrases = forms.CharField(
        label="Frases",
        widget=forms.Textarea,
        help_text="Una por línea, tal como se dicen. Dan igual las mayúsculas y las tildes.",
    )


class ImportForm(forms.Form):
    file = forms.FileField(label="Archivo CSV", widget=forms.FileInput(attrs={"accept": ".csv,.txt,text/csv"}))
    replace = forms.BooleanField(label="Quitar también las entradas que no estén en el archivo", required=False)

    def __init__(self, bench: Bench, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bench = bench

    def clean_file(self) -> list[Entry]:
        return read_csv(self.cleaned_data["file"].read(MAX_BYTES + 1), self.bench.meanings)

    def edit(self) -> Edit:
        present = self.bench.shelf.entries() if self.cleaned_data["replace"] else ()
        return Edit(tuple(self.cleaned_data["file"]), tuple(present))


class RejectionForm(forms.Form):
    detection = forms.CharField(label="Qué sobra")
    always = forms.BooleanField(required=False)
    phrase = forms.CharField(label="Frase que ignorar", required=False)

    def __init__(self, lead: Lead, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lead = lead

    def clean_detection(self) -> Detection:
        if found := chosen(standing(self.lead), self.cleaned_data["detection"]):
            return found
        raise forms.ValidationError("Esa preferencia ya no está en la solicitud.")

    def clean_phrase(self) -> str:
        """Empty unless it is for the future; then, by default, the words that the detection was read from."""
        found = self.cleaned_data.get("detection")
        if not found or not self.cleaned_data["always"]:
            return ""
        cited = (source.matched for source in self.lead.quote.preferences.sources(found.campo, found.valor))
        phrase = tidy(self.cleaned_data["phrase"] or found.words or next(cited, ""))
        check_phrase(phrase)
        return phrase


def first_error(form: forms.Form) -> str:
    """A form's first error as a message, for a form that is posted from another page."""
    name, errors = next(iter(form.errors.items()))
    return f"{form.fields[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
