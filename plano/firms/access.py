"""Who may open a panel page. Each view runs inside its member's firm, so another firm's rows do not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails
from django_scopes import scope

from plano.firms.models import Firm, Member

View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    user: User
    member: Member
    firm: Firm
    htmx: HtmxDetails


def member_required(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def scoped(request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        member = Member.objects.select_related("firm").filter(user=request.user).first()
        if member is None:
            raise PermissionDenied("Tu usuario no pertenece a ninguna empresa.")
        request.member, request.firm = member, member.firm
        with scope(firm=member.firm):
            response = view(request, *args, **kwargs)
            # A class-based view's page would be drawn later, outside the scope.
            return response.render() if isinstance(response, SimpleTemplateResponse) else response

    return scoped


def owner_required(view: View) -> View:
    @member_required
    @wraps(view)
    def checked(request: MemberRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.member.is_owner:
            raise PermissionDenied("Solo el titular de la empresa puede hacer esto.")
        return view(request, *args, **kwargs)

    return checked
