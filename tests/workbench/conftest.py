import pytest
from django.contrib.auth.models import Permission, User

from interpretation.lexicon.editors import create_editors_group
from tests.cast import PASSWORD, signed_in


@pytest.fixture
def editor(words):
    user = User.objects.create_user("editora", password=PASSWORD, is_staff=True)
    user.groups.add(create_editors_group())
    return user


@pytest.fixture
def staff(editor):
    """A client signed in as an editor of the shared lexicon."""
    return signed_in(editor)


@pytest.fixture
def grant(editor):
    return lambda *codenames: editor.user_permissions.add(*Permission.objects.filter(codename__in=codenames))
