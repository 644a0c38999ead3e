from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html, format_html_join

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.meanings import Meanings
from interpretation.lexicon.store import current_lexicon
from panel.workbench.forms import meaning_choices
from panel.workbench.rejections import rejected
from plano.firms.models import Firm

register = template.Library()
register.simple_tag(rejected, name="rejected_detections")

TABS = {"try": "Probar", "queue": "Pendientes", "entries": "Entradas", "history": "Historial", "file": "Archivo"}


@register.simple_tag(takes_context=True)
def bench_url(context: RequestContext, page: str, *args: int) -> str:
    return context["bench"].url(page, *args)


@register.simple_tag(takes_context=True)
def bench_tabs(context: RequestContext) -> list[tuple[str, str, bool]]:
    bench = context["bench"]
    tabs = {bench.url(page): label for page, label in TABS.items() if page != "queue" or bench.shows_leads}
    current = max((url for url in tabs if context.request.path.startswith(url)), key=len, default=None)
    return [(url, label, url == current) for url, label in tabs.items()]


@register.simple_tag
def meaning_options(firm: Firm | None) -> str:
    """The options of a select, made once for a page that has one on every row."""
    meanings = Meanings(Domain.REFORMA, firm, current_lexicon(Domain.REFORMA, firm).entries)
    (_, prompt), *groups = meaning_choices(meanings, grammar=False)
    rows: Any = ((title, format_html_join("", '<option value="{}">{}</option>', options)) for title, options in groups)
    return format_html(
        '<option value="">{}</option>{}', prompt, format_html_join("", '<optgroup label="{}">{}</optgroup>', rows)
    )
