from datetime import date
from typing import cast

from django.utils import timezone

from plano.firms.models import Firm
from plano.lib.mail import Letter
from plano.web.links import public_url
from voice.offers.mails import Needless, addresses_of, writes
from voice.offers.models import Mail


@writes(Mail.Kind.RETENTION)
def warning(mail: Mail) -> Letter:
    firm, day = cast(Firm, mail.firm), date.fromisoformat(mail.about)
    if day < timezone.localdate():
        raise Needless("El día del borrado pasó antes de que saliera.")
    context = {"firm": firm, "day": day, "url": public_url("privacy:home")}
    return Letter(addresses_of(firm), "Vamos a borrar solicitudes antiguas", "privacy/warning.txt", context)
