from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from panel.leads.pages import refusals
from panel.team import services
from panel.team.forms import GrantsForm, InviteForm, JoinForm
from panel.team.letters import reset_url
from panel.team.models import Invitation
from plano.firms.access import MemberRequest, member_required, owner_required
from plano.firms.models import Member


@member_required
def team(request: MemberRequest) -> HttpResponse:
    return _team_page(request, InviteForm())


def _team_page(request: MemberRequest, form: InviteForm, **extra: object) -> HttpResponse:
    members = request.firm.members.select_related("user").order_by("pk")
    context = {
        "members": [(member, GrantsForm(instance=member, auto_id=f"%s-{member.pk}")) for member in members],
        "invitations": Invitation.objects.all(),
        "form": form,
        "mail_enabled": settings.EMAIL_ENABLED,
    }
    return render(request, "team/team.html", context | extra)


@owner_required
@require_POST
def invite(request: MemberRequest) -> HttpResponse:
    form = InviteForm(request.POST)
    if form.is_valid():
        with refusals(request, form):
            services.invite(request.firm, form.cleaned_data["email"])
            how = "Le llegará por correo." if settings.EMAIL_ENABLED else "Copia su enlace y envíaselo."
            messages.success(request, f"Invitación creada. {how}")
            return redirect("team:team")
    return _team_page(request, form)


@owner_required
@require_POST
def revoke(request: MemberRequest, pk: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=pk).delete()
    messages.success(request, "Invitación anulada.")
    return redirect("team:team")


def _colleague(request: MemberRequest, pk: int) -> Member:
    return get_object_or_404(request.firm.members, pk=pk, role=Member.Role.COLLEAGUE)


@owner_required
@require_POST
def allow(request: MemberRequest, pk: int) -> HttpResponse:
    form = GrantsForm(request.POST, instance=_colleague(request, pk))
    if form.is_valid():
        form.save()
        messages.success(request, "Permisos guardados.")
    return redirect("team:team")


@owner_required
@require_POST
def remove(request: MemberRequest, pk: int) -> HttpResponse:
    services.remove(_colleague(request, pk))
    messages.success(request, "Esa persona ya no puede entrar en el panel.")
    return redirect("team:team")


@owner_required
@require_POST
def password_link(request: MemberRequest, pk: int) -> HttpResponse:
    """Gives the owner a colleague's password link, in place of the reset mail.

    A staff account reaches beyond the firm, so no owner gets its link.
    """
    user = _colleague(request, pk).user
    if settings.EMAIL_ENABLED or user.is_staff or user.is_superuser:
        raise Http404
    return _team_page(request, InviteForm(), reset_for=user, reset_url=reset_url(user))


@never_cache
@sensitive_post_parameters()
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation._base_manager.select_related("firm").filter(token=token).first()
    if invitation is None or invitation.is_expired:
        text = "Ha caducado, se ha anulado o ya se ha usado. Pide otra a quien te invitó."
        return render(request, "message.html", {"heading": "Esta invitación ya no vale", "text": text}, status=404)
    user = User(username=invitation.email, email=invitation.email)
    form = JoinForm(user, request.POST or None)
    if form.is_valid():
        user.first_name = form.cleaned_data["name"]
        try:
            services.join(invitation, form.save(commit=False))
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            login(request, user, "panel.team.backends.EmailBackend")
            return redirect("panel:leads")
    return render(request, "team/join.html", {"invitation": invitation, "form": form})
