"""The words that leads use and the lexicon does not know, the most frequent first."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from interpretation.lexicon.editing import Edit
from interpretation.lexicon.models import DismissedWord, search_key
from interpretation.lexicon.store import by_phrase
from panel.workbench.bench import Bench
from panel.workbench.forms import PhraseForm, first_error
from panel.workbench.review import ProposedEdit, save_or_review
from voice.leads.models import UnknownWord
from voice.preferences.briefs import brief_of

SHOWN = 25
CANDIDATES = 400
CONTEXT = 60


@dataclass(frozen=True)
class Queued:
    word: str
    leads: int
    excerpt: tuple[str, str, str]
    """The word's latest use: what came before, the word, and what came after."""


def unknown_words(request: HttpRequest, bench: Bench) -> HttpResponse:
    if request.method == "POST":
        return _settle(request, bench)
    dismissed = "descartadas" in request.GET
    words = list(islice(_queued(bench, dismissed), SHOWN))
    return bench.render(request, "queue", words=words, dismissed=dismissed, full=len(words) == SHOWN)


def _settle(request: HttpRequest, bench: Bench) -> HttpResponse:
    bench.require("add")
    word, dismissals = request.POST.get("phrases", ""), bench.shelf.rows(DismissedWord)
    if "dismiss" in request.POST:
        dismissals.get_or_create(domain=bench.shelf.domain, firm=bench.shelf.firm, digest=_digest(word))
        messages.success(request, "Palabra descartada.")
    elif "restore" in request.POST:
        dismissals.filter(digest=_digest(word)).delete()
        messages.success(request, "La palabra vuelve a estar pendiente.")
    elif (form := PhraseForm(bench.meanings, request.POST)).is_valid():
        return save_or_review(request, bench, ProposedEdit(Edit(added=form.entries), page="queue"))
    else:
        messages.error(request, first_error(form))
    return redirect(bench.url("queue"))


def _digest(word: str) -> str:
    return salted_hmac("dismissed word", search_key(word), algorithm="sha256").hexdigest()


def _queued(bench: Bench, dismissed: bool) -> Iterator[Queued]:
    """Each word's latest lead is read again, since an entry made after it may cover the word in another form."""
    digests = set(bench.shelf.rows(DismissedWord).values_list("digest", flat=True))
    known = bench.lexicon.derive(by_phrase)
    pending = (row for row in _counted(bench) if row[0] not in known and (_digest(row[0]) in digests) == dismissed)
    candidates = list(islice(pending, CANDIDATES))
    leads = bench.leads().in_bulk({latest for _, _, latest in candidates})
    brief = cache(lambda pk: brief_of(leads[pk].raw, bench.lexicon))
    for key, count, latest in candidates:
        if latest not in leads:
            continue
        if said := next((source for source in brief(latest).unknown if search_key(source.matched) == key), None):
            yield Queued(said.matched.lower(), count, _excerpt(leads[latest].raw.taste_text, said.start, said.end))


def _counted(bench: Bench) -> list[tuple[str, int, int]]:
    """Each word with its number of leads and the latest of them. Spellings that fold alike are one word."""
    rows = UnknownWord.objects.filter(lead__in=bench.leads()).values_list("word").annotate(Count("lead"), Max("lead"))
    words: dict[str, tuple[int, int]] = {}
    for word, count, latest in rows:
        before = words.get(key := search_key(word), (0, 0))
        words[key] = before[0] + count, max(before[1], latest)
    return [(key, *words[key]) for key in sorted(words, key=words.__getitem__, reverse=True)]


def _excerpt(text: str, start: int, end: int) -> tuple[str, str, str]:
    before, after = text[:start], text[end:]
    if len(before) > CONTEXT:
        before = "…" + before[-CONTEXT:].split(" ", 1)[-1]
    if len(after) > CONTEXT:
        after = after[:CONTEXT].rsplit(" ", 1)[0] + "…"
    return before, text[start:end], after
