"""Who is in a firm: inviting, joining and removing."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from panel.team.backends import users_called
from panel.team.models import Invitation
from plano.firms.models import Firm, Member
from voice.offers.mails import queue
from voice.offers.models import Mail

MAX_INVITATIONS = 20
TAKEN = "Ya hay una cuenta con ese correo, y cada cuenta pertenece a una sola empresa. Hace falta otra dirección."


@transaction.atomic
def invite(firm: Firm, email: str) -> Invitation:
    """Invites an address to the firm. Inviting it again makes a new link and ends the old one."""
    email = email.lower()
    Firm.objects.select_for_update().get(pk=firm.pk)
    if users_called(email).filter(member__firm=firm).exists():
        raise ValidationError("Esa persona ya está en tu equipo.")
    Invitation.objects.filter(email=email).delete()
    if Invitation.objects.count() >= MAX_INVITATIONS:
        raise ValidationError(f"Ya tienes {MAX_INVITATIONS} invitaciones pendientes. Anula alguna.")
    invitation = Invitation.objects.create(firm=firm, email=email)
    queue(firm, Mail.Kind.INVITATION, about=invitation.pk)
    return invitation


@transaction.atomic
def join(invitation: Invitation, user: User) -> None:
    """Saves the new `user` as a colleague."""
    deleted, _ = Invitation._base_manager.filter(pk=invitation.pk).delete()
    if not deleted:
        raise ValidationError("Esta invitación ya se ha usado.")
    if users_called(invitation.email).exists():
        raise ValidationError(TAKEN)
    try:
        user.save()
    except IntegrityError:
        raise ValidationError(TAKEN) from None
    Member.objects.create(firm=invitation.firm, user=user)


@transaction.atomic
def remove(member: Member) -> None:
    """Takes a member out of the firm.

    The account stays, closed, so that the history still says who did what; its address can be invited again.
    """
    user = member.user
    member.delete()
    if not user.is_staff:
        user.username, user.email, user.is_active = f"{user.first_name[:100]}-baja-{user.pk}".lstrip("-"), "", False
        user.set_unusable_password()
        user.save()
