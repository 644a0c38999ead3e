"""No way of changing a price or a budget leaves the audit trail without a line."""

import pytest
from django.contrib.auth.models import User

from plano.catalog.models import AjusteRule, CatalogItem, PriceChange, Recipe, TaxRule, UnitPrice
from plano.catalog.services import save_price
from tests.cast import signed_in
from tests.panel.forms import as_shown


@pytest.fixture
def operator(db):
    return User.objects.create_superuser("operador")


@pytest.mark.parametrize(
    ("model", "name", "value", "shown"),
    [
        (CatalogItem, "active", False, "no"),
        (CatalogItem, "coste", 1_250, "12,50"),
        (AjusteRule, "triggers", "espiga", "espiga"),
        (TaxRule, "max_material_share", 33, "33"),
    ],
)
def test_a_change_that_makes_no_new_version_is_traced_too(owner, model, name, value, shown):
    row = model.objects.first()
    save_price(row, owner)
    assert not PriceChange.objects.exists()
    setattr(row, name, value)
    save_price(row, owner)
    change = PriceChange.objects.get()
    assert (change.user, change.after.split()[0]) == (owner, shown)


def test_giving_a_work_another_item_is_traced(owner):
    work = UnitPrice.objects.exclude(item=None).first()
    before, work.item = work.item, CatalogItem.objects.exclude(pk=work.item_id).first()
    save_price(work, owner)
    assert PriceChange.objects.values_list("before", "after").get() == (before.nombre, work.item.nombre)


@pytest.mark.parametrize("model", [AjusteRule, Recipe, TaxRule])
def test_deleting_in_the_admin_is_traced(firm, operator, model):
    one, other = model.objects.filter(**{"uses": None, "whole": False} if model is Recipe else {})[:2]
    admin, path = signed_in(operator), f"/admin/catalog/{model._meta.model_name}/"
    admin.post(f"{path}{one.pk}/delete/", {"post": "yes"})
    admin.post(path, {"action": "delete_selected", "_selected_action": other.pk, "post": "yes"})
    assert not model.objects.filter(pk__in=[one.pk, other.pk]).exists()
    traced = PriceChange.objects.filter(user=operator, after="Borrado").values_list("label", flat=True)
    assert list(traced) == [str(other), str(one)]


def test_editing_a_lead_in_the_admin_is_traced_to_who_did_it(lead, operator):
    admin, path = signed_in(operator), f"/admin/leads/lead/{lead.pk}/change/"
    page = admin.get(path).context
    fields = as_shown(page["adminform"].form, *(inline.formset for inline in page["inline_admin_formsets"]))
    assert admin.post(path, fields | {"name": "Otro Nombre", "m2_suelo": "20"}).status_code == 302
    recalculated, renamed = lead.quote.events.all()[:2]
    assert (recalculated.user, renamed.user) == (operator, operator)
    assert recalculated.total_after > recalculated.total_before
