from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django_tasks import task

from panel.team.models import Invitation
from plano.lib.mail import NotSent, ServerUnavailable, send_mail
from plano.web.links import public_url


def reset_url(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return public_url("team:reset-confirm", uid, default_token_generator.make_token(user))


@task()
def mail_invitation(invitation_id: int) -> None:
    waiting = Invitation._base_manager.filter(pk=invitation_id, mailed_at=None)
    if not (invitation := waiting.select_related("firm").first()):
        return
    subject = f"{invitation.firm.name} te invita a su panel de Plano"
    try:
        send_mail(
            [invitation.email],
            subject,
            "team/invitation.txt",
            {"invitation": invitation},
            identity=invitation.token,
            on_accepted=lambda: waiting.update(mailed_at=timezone.now(), failure=""),
        )
    except NotSent as failure:
        waiting.update(failure=str(failure))
        if isinstance(failure, ServerUnavailable):
            raise


@task()
def mail_password_reset(user_id: int) -> None:
    """The link is made here, so that it is never stored."""
    if user := User.objects.filter(pk=user_id, is_active=True).first():
        send_mail([user.email], "Cambia tu contraseña de Plano", "team/reset.txt", {"url": reset_url(user)})
