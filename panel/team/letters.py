from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from panel.team.models import Invitation
from plano.lib.mail import Letter
from plano.web.links import public_url
from voice.offers.mails import Needless, writes
from voice.offers.models import Mail


def reset_url(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return public_url("team:reset-confirm", uid, default_token_generator.make_token(user))


@writes(Mail.Kind.INVITATION)
def invitation(mail: Mail) -> Letter:
    invited = Invitation.objects.filter(pk=mail.about).first()
    if invited is None or invited.is_expired:
        raise Needless("La invitación se usó, se anuló o caducó antes de que saliera.")
    subject = f"{invited.firm.name} te invita a su panel de Plano"
    return Letter([invited.email], subject, "team/invitation.txt", {"invitation": invited})


@writes(Mail.Kind.PASSWORD)
def password_link(mail: Mail) -> Letter:
    """The letter with a link to set a password. The link is made as it is sent, so that it is never stored."""
    if not (user := User.objects.filter(pk=mail.about, is_active=True).first()):
        raise Needless("La cuenta se cerró antes de que saliera.")
    return Letter([user.email], "Cambia tu contraseña de Plano", "team/reset.txt", {"url": reset_url(user)})
