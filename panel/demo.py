"""The demo's sample data and its one user."""

import tomllib
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django_scopes import scope

from plano.firms.models import Firm, Member
from plano.lib.stored_secrets import stored_secret
from voice.leads.consent import REQUIRED
from voice.leads.intake import Submission, submit_lead
from voice.leads.models import Lead
from voice.preferences.shapes import RawCallData

USERNAME = "demo"


def add_sample_leads(firm: Firm) -> None:
    samples = tomllib.loads(Path(__file__).with_name("samples.toml").read_text("utf-8"))["lead"]
    with scope(firm=firm):
        if Lead.objects.exists():
            return
        for number, sample in enumerate(samples, 1):
            name, email = f"Cliente de ejemplo {number}", f"ejemplo{number}@example.com"
            submit_lead(firm, Submission(name, "", email, RawCallData.from_wire(sample), {REQUIRED: True}))


def demo_password(firm: Firm) -> str | None:
    """The demo user's generated password, or None if they have changed it. The first call creates the user."""
    password = stored_secret(settings.DATA_DIR / "demo_password", size=12)
    user = User.objects.filter(username=USERNAME).first()
    if user is None:
        user = User.objects.create_superuser(USERNAME, password=password)
        Member.objects.create(firm=firm, user=user, role=Member.Role.OWNER)
    return password if user.check_password(password) else None
