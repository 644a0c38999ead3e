from typing import Any

from django.db import migrations

KINDS = {
    "panel.team.tasks.mail_invitation": "invitation",
    "panel.team.tasks.mail_password_reset": "password",
    "panel.privacy.retention.mail_warning": "retention",
}


def move(apps: Any, editor: Any) -> None:
    """Mail that had jobs of its own becomes rows of the outbox, and what was waiting still goes."""
    mails = apps.get_model("offers", "Mail")._base_manager
    invitations = apps.get_model("team", "Invitation")._base_manager
    members = apps.get_model("firms", "Member")._base_manager
    firms = apps.get_model("firms", "Firm")._base_manager
    jobs = apps.get_model("django_tasks_database", "DBTaskResult")._base_manager.filter(task_path__in=KINDS)
    for job in jobs.filter(status__in=["READY", "RUNNING"]):
        kind, arguments = KINDS[job.task_path], job.args_kwargs["args"]
        firm = {
            "invitation": invitations.filter(pk=arguments[0], mailed_at=None).values_list("firm", flat=True),
            "password": members.filter(user=arguments[0]).values_list("firm", flat=True),
            "retention": firms.filter(pk=arguments[0]).values_list("pk", flat=True),
        }[kind].first()
        if firm or kind == "password":
            mail = mails.create(firm_id=firm, kind=kind, about=arguments[-1])
            jobs.filter(pk=job.pk).update(
                task_path="voice.offers.mails.deliver", args_kwargs={"args": [mail.pk], "kwargs": {}}
            )
    jobs.delete()
    for invitation in invitations.exclude(mailed_at=None, failure=""):
        outcome = {"status": "sent" if invitation.mailed_at else "failed", "failure": invitation.failure}
        mails.get_or_create(
            firm_id=invitation.firm_id,
            kind="invitation",
            about=invitation.pk,
            defaults=outcome | {"tried_at": invitation.mailed_at},
        )


class Migration(migrations.Migration):
    dependencies = [
        ("team", "0001_initial"),
        ("offers", "0003_fill_agreements_and_outbox"),
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
    ]

    operations = [migrations.RunPython(move)]
