import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django_scopes import scope
from django_tasks_db.models import DBTaskResult

from panel.team.chores import forget_old_invitations
from panel.team.models import Invitation
from panel.team.services import invite
from plano.ops.jobs import run_pending
from tests.cast import PASSWORD, signed_in
from voice.offers.mails import deliver

NEW_PASSWORD = "otra-clave-de-prueba"
TWICE = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def join(invitation, **fields):
    return Client().post(invitation.url, {"name": "Persona Nueva"} | TWICE | fields)


def can_sign_in(name, password=NEW_PASSWORD):
    return Client().post(reverse("panel:login"), {"username": name, "password": password}).status_code == 302


def choose_password(link):
    client = Client()
    page = client.get(link, follow=True)
    return page.context["validlink"] and client.post(page.request["PATH_INFO"], TWICE).status_code == 302


def test_an_invitation_by_link_makes_one_colleague(panel, firm):
    page = panel.post(reverse("team:invite"), {"email": "Nueva@Example.com"}, follow=True)
    invitation = Invitation.objects.get()
    assert invitation.url in page.text
    assert "no envía correos" in page.text
    assert join(invitation).url == reverse("panel:leads")
    assert firm.members.get(user__email="nueva@example.com").role == "colleague"
    assert can_sign_in("NUEVA@example.COM")
    assert join(invitation).status_code == 404


def test_an_invitation_is_mailed_once_by_a_job_that_holds_only_its_id(firm, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    invitation = invite(firm, "nueva@example.com")
    assert DBTaskResult.objects.get().args_kwargs["args"] == [invitation.mail.pk]
    for _ in range(2):
        deliver.call(invitation.mail.pk)
    [message] = mailoutbox
    assert invitation.url in message.body


def test_an_expired_revoked_or_replaced_invitation_lets_nobody_in(panel, firm):
    expired, revoked, replaced = (invite(firm, f"{name}@example.com") for name in "abc")
    Invitation.objects.filter(pk=expired.pk).update(expires_at=timezone.now())
    panel.post(reverse("team:revoke", args=[revoked.pk]))
    invite(firm, "C@example.com")
    assert [join(invitation).status_code for invitation in (expired, revoked, replaced)] == [404] * 3


def test_an_invitation_nobody_used_is_forgotten(firm):
    for name, days in {"old": 31, "recent": 1}.items():
        invitation = invite(firm, f"{name}@example.com")
        Invitation.objects.filter(pk=invitation.pk).update(expires_at=timezone.now() - timedelta(days=days))
    forget_old_invitations.call()
    assert Invitation.objects.get().email == "recent@example.com"


def test_a_weak_password_leaves_the_invitation_unused(firm):
    invitation = invite(firm, "nueva@example.com")
    assert join(invitation, new_password1="1234", new_password2="1234").context["form"].errors
    assert join(invitation).status_code == 302


def test_an_invitation_never_takes_over_an_account(firm, outsider):
    assert "Ya hay una cuenta" in join(invite(firm, outsider.email.upper())).text
    assert can_sign_in(outsider.email, PASSWORD)
    assert not firm.members.exists()


def test_a_removed_colleague_is_out_at_once_and_can_be_invited_again(panel, firm, colleague):
    session, address = signed_in(colleague), colleague.email
    panel.post(reverse("team:remove", args=[colleague.member.pk]))
    assert session.get("/panel/").url.startswith(reverse("panel:login"))
    assert not can_sign_in(address, PASSWORD)
    assert join(invite(firm, address)).status_code == 302


def test_only_the_firms_owner_manages_its_team(panel, firm, owner, colleague, outsider, other_firm):
    invitation = invite(firm, "nueva@example.com")
    with scope(firm=other_firm):
        assert not Invitation.objects.exists()
    targets = {"revoke": invitation.pk, "remove": colleague.member.pk, "password-link": colleague.member.pk}
    for name, pk in targets.items():
        address = reverse(f"team:{name}", args=[pk])
        assert [signed_in(user).post(address).status_code for user in (colleague, outsider)] == [403, 404]
    assert signed_in(colleague).post(reverse("team:invite"), {"email": "x@example.com"}).status_code == 403
    assert invitation.token not in signed_in(colleague).get(reverse("team:team")).text
    assert panel.post(reverse("team:remove", args=[owner.member.pk])).status_code == 404


@pytest.mark.parametrize("name", ["titular", "TITULAR", "Titular@Example.com", " titular@example.com "])
def test_sign_in_takes_the_email_or_the_user_name_in_any_case(owner, name):
    assert can_sign_in(name, PASSWORD)
    assert not can_sign_in(name, PASSWORD.upper())


def test_a_member_changes_their_password_by_giving_the_old_one(panel, owner):
    panel.post(reverse("team:password"), {"old_password": "otra"} | TWICE)
    assert not can_sign_in(owner.email)
    panel.post(reverse("team:password"), {"old_password": PASSWORD} | TWICE)
    assert can_sign_in(owner.email)
    assert panel.get("/panel/").status_code == 200


def test_a_forgotten_password_is_reset_once_by_mail(client, owner, settings, mailoutbox):
    settings.EMAIL_ENABLED, settings.PLANO_URL = True, "https://plano.example"
    known, unknown = (
        client.post(reverse("team:reset"), {"email": to}) for to in (owner.email.upper(), "x@example.com")
    )
    assert known.url == unknown.url
    run_pending()
    [message] = mailoutbox
    link = re.search(r"https://plano\.example(/\S+)", message.body)[1]
    assert choose_password(link)
    assert can_sign_in(owner.email)
    assert not choose_password(link)


def test_with_no_mail_the_owner_hands_a_colleague_the_link(client, panel, colleague):
    assert "pide al titular" in client.get(reverse("team:reset")).text
    address = reverse("team:password-link", args=[colleague.member.pk])
    assert choose_password(panel.post(address).context["reset_url"])
    assert can_sign_in(colleague.email)
    User.objects.filter(pk=colleague.pk).update(is_staff=True)
    assert panel.post(address).status_code == 404
