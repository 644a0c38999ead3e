import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from interpretation.portal import keys
from interpretation.portal.models import ApiKey

LIST = "/admin/portal/apikey/"
SECRET = re.compile(r"plano_[0-9a-f]{48}")


def test_a_key_is_shown_once_and_stored_hashed(admin_client):
    created = admin_client.post(f"{LIST}add/", {"name": "Portal de prueba"})
    secret = SECRET.search(created.text)[0]
    assert keys.is_active(secret)
    assert "no-store" in created["Cache-Control"]
    key = ApiKey.objects.values().get()
    assert secret not in str(key)
    assert not keys.is_active(key["digest"])
    for page in (LIST, f"{LIST}{key['id']}/change/", f"{LIST}{key['id']}/history/"):
        assert not SECRET.search(admin_client.get(page).text)


def test_renaming_keeps_a_key_and_revoking_ends_it_at_once(admin_client):
    key, other = ApiKey(name="Uno"), keys.issue(ApiKey(name="Otro"))
    secret = keys.issue(key)
    admin_client.post(f"{LIST}{key.pk}/change/", {"name": "Nuevo"})
    assert ApiKey.objects.get(pk=key.pk).name == "Nuevo"
    assert keys.is_active(secret)
    admin_client.post(LIST, {"action": "revoke", "_selected_action": key.pk})
    assert (keys.is_active(secret), keys.is_active(other)) == (False, True)


def test_staff_without_the_permission_cannot_make_a_key(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("editora", is_staff=True))
    assert client.post(f"{LIST}add/", {"name": "Mía"}).status_code == 403


def test_the_command_prints_a_working_key_and_nothing_else(db):
    output = StringIO()
    call_command("create_api_key", "Portal de prueba", stdout=output)
    assert keys.is_active(output.getvalue().removesuffix("\n"))


@pytest.mark.parametrize("name", [" ", "a" * 121])
def test_the_command_refuses_an_unfit_name(db, name):
    with pytest.raises(CommandError, match="Nombre"):
        call_command("create_api_key", name)
