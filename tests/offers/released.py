"""What both sides see today of the versions in a restored backup."""

import json

from django.contrib.auth.models import User
from django.test import Client, override_settings
from django_scopes import scope

from plano.budget.money import euros
from plano.firms.models import Firm
from tests.cast import signed_in
from tests.offers.sent import says
from tests.offers.test_page import url
from voice.offers.agreements import agreement_of
from voice.offers.models import SentVersion


def seen(version, panel):
    amount, client = euros(version.amount), Client()
    found = {
        "adds up": version.agreed_offer.budget.total == version.amount,
        "page": bool(version.replaced_at) or amount in client.get(url(version)).text,
        "tab": amount in panel.get(f"/panel/solicitudes/{version.lead_id}/enviar/").text,
    }
    if version.is_accepted:
        found["pdf"] = bool(says(client.get(url(version, "agreed-pdf", version.version)).getvalue(), amount))
        found["lead"] = f'id="total">{amount}' in panel.get(f"/panel/solicitudes/{version.lead_id}/").text
        found["nothing pending"] = agreement_of(version.lead).pending is None
    return {"state": version.state, "picks": len(version.picks), "wrong": [name for name in found if not found[name]]}


@override_settings(ALLOWED_HOSTS=["testserver"])
def main():
    with scope(firm=Firm.objects.get()):
        panel = signed_in(User.objects.get())
        print(json.dumps([seen(version, panel) for version in SentVersion.objects.all()]))
