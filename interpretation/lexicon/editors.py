"""The staff who keep the shared lexicon. Their group gives no sight of a lead, nor of a firm's entries."""

from django.contrib.auth.models import Group, Permission

GROUP_NAME = "Editores del vocabulario"


def create_editors_group() -> Group:
    """Safe to repeat: a group that exists keeps whatever permissions it has been given."""
    group, created = Group.objects.get_or_create(name=GROUP_NAME)
    if created:
        group.permissions.set(
            Permission.objects.filter(content_type__app_label="lexicon", content_type__model="lexiconentry")
        )
    return group
