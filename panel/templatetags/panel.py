from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from panel.privacy.models import Expiry
from panel.takeoffs.services import file_lines
from plano.budget.vocabulary import Unidad

register = template.Library()

SECTIONS = {
    "/panel/": "Solicitudes",
    "/panel/seguimiento/": "Seguimiento",
    "/panel/precios/": "Precios",
    "/panel/vocabulario/": "Vocabulario",
    "/panel/empresa/": "Empresa",
}
PRICE_TABS = {
    "/panel/precios/": "Catálogo",
    "/panel/precios/trabajos/": "Trabajos",
    "/panel/precios/obra/": "Obra",
    "/panel/precios/reglas/": "Ajustes e impuestos",
    "/panel/precios/importar/": "Importar",
    "/panel/precios/subir/": "Subir precios",
    "/panel/precios/historial/": "Historial",
}
FIRM_TABS = {
    "/panel/empresa/": "Datos",
    "/panel/empresa/guion/": "Guion",
    "/panel/empresa/equipo/": "Equipo",
    "/panel/empresa/privacidad/": "Privacidad",
}
LEAD_TABS = {
    "": "Presupuesto",
    "valorar/": "Valorar",
    "estancias/": "Estancias",
    "calidades/": "Calidades",
    "cambios/": "Cambios",
    "condiciones/": "Condiciones",
    "cliente/": "Cliente",
    "enviar/": "Enviar",
}


def _links(links: dict[str, str], path: str) -> str:
    """A menu's links as HTML. The one that matches the most of the path is marked as current."""
    current = max((url for url in links if path.startswith(url)), key=len, default=None)
    rows = ((url, " aria-current=page" if url == current else "", label) for url, label in links.items())
    return format_html_join("", '<a href="{}"{}>{}</a>', rows)


@register.simple_tag(takes_context=True)
def sections(context: RequestContext) -> str:
    return _links(SECTIONS, context.request.path)


@register.simple_tag(takes_context=True)
def price_tabs(context: RequestContext) -> str:
    return _links(PRICE_TABS, context.request.path)


@register.simple_tag(takes_context=True)
def firm_tabs(context: RequestContext) -> str:
    return _links(FIRM_TABS, context.request.path)


@register.simple_tag(takes_context=True)
def lead_tabs(context: RequestContext, pk: int) -> str:
    page = reverse("panel:lead", args=[pk])
    lead = context["lead"]
    is_from_a_file = lead.origin == lead.Origin.PANEL and file_lines(lead.quote).exists()
    tabs = {page + tab: label for tab, label in LEAD_TABS.items() if tab != "valorar/" or is_from_a_file}
    return _links(tabs, context.request.path)


@register.simple_tag
def expiry_notice() -> str:
    if not (expiry := Expiry.objects.first()):
        return ""
    notice = '<p class="notice warning">El {} se borrarán solicitudes antiguas. <a href="{}">Mira cuáles</a>.</p>'
    return format_html(notice, f"{expiry.due_on:%d/%m/%Y}", reverse("privacy:home"))


@register.filter
def status_tone(status: str) -> str:
    return {"new": "info", "sent": "warning", "seen": "warning", "won": "success"}.get(status, "")


@register.filter
def unit(unidad: str) -> str:
    """A unit's label. One that a price list brought shows as the list wrote it."""
    return dict(Unidad.choices()).get(unidad, unidad)
