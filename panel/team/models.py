from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.firms.models import Firm, new_token
from plano.web.links import public_url
from voice.offers.models import Mail

VALID_FOR = timedelta(days=7)


def expiry() -> datetime:
    return timezone.now() + VALID_FOR


class Invitation(models.Model):
    """A way into a firm for one address. Using it deletes it."""

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    # The address becomes the user name, which holds 150 characters.
    email = models.EmailField("correo", max_length=150)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    expires_at = models.DateTimeField("caduca", default=expiry)

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "invitación"
        verbose_name_plural = "invitaciones"
        ordering = ["id"]
        constraints = [models.UniqueConstraint("firm", "email", name="one_invitation_per_address")]

    def __str__(self) -> str:
        return f"Invitación {self.pk}"

    @property
    def url(self) -> str:
        return public_url("team:join", self.token)

    @property
    def mail(self) -> Mail | None:
        return Mail.objects.filter(kind=Mail.Kind.INVITATION, about=self.pk).first()

    @property
    def is_expired(self) -> bool:
        return self.expires_at <= timezone.now()
