"""What a colleague sees or changes only if the owner allows it.

Pages and downloads ask `member.sees_costs`, and forms go through `withhold`. `tests/team/test_grants.py` opens every
page of the panel under two sets of costs, and fails if a colleague could tell them apart.
"""

from typing import TypeVar

from django import forms

from plano.firms.models import Firm, Member

Form = TypeVar("Form", bound=forms.BaseForm)
COST_FIELDS = "coste", "usual_margin"


def withhold(form: Form, member: Member) -> Form:
    """Hides from a form what the member may not see or change.

    Call it before validating: a withheld field keeps its stored value, whatever is posted.
    """
    if not member.sees_costs:
        for name in COST_FIELDS:
            form.fields.pop(name, None)
    is_firms = isinstance(getattr(form, "instance", None), Firm)
    if is_firms and not member.directs_notices and (email := form.fields.get("email")):
        email.disabled = True
        email.help_text = f"{email.help_text} Lo cambia el titular."
    if is_firms and not member.is_owner and (iban := form.fields.get("iban")):
        iban.disabled = True
        iban.help_text = f"{iban.help_text} La cambia el titular."
    return form
