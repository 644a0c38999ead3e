from django import template
from django.template import RequestContext

from panel.sending.follow_ups import pending_changes, troubled_mails, unread_answers, waiting_leads

register = template.Library()
MOST = 99


@register.inclusion_tag("panel/sending/news.html", takes_context=True)
def news(context: RequestContext) -> dict[str, int]:
    """How many clients and unsent mails are waiting for the firm: the sign that needs no mail."""
    if not hasattr(context.request, "firm"):
        return {}
    waiting = waiting_leads(), unread_answers(), pending_changes(), troubled_mails()
    return {"count": sum(rows.order_by()[: MOST + 1].count() for rows in waiting), "most": MOST}
