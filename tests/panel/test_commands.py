import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from panel.demo import add_sample_leads, demo_password
from plano.catalog.models import CatalogItem
from voice.leads.models import Lead

GOOD = '{"tipoReforma": "cocina", "tasteText": "con isla", "provincia": "Las Palmas"}'


def test_quote_answers_each_line_and_fails_if_any_is_bad(firm, vocabulary, tmp_path):
    (tmp_path / "in").write_text("\n".join([GOOD, "{", '{"tipoReforma": "garaje"}', "[]", GOOD]))
    out = StringIO()
    with pytest.raises(SystemExit, match="1"):
        call_command("quote", str(tmp_path / "in"), firm="prueba", stdout=out)
    first, broken, unknown, no_object, last = map(json.loads, out.getvalue().splitlines())
    assert first == last
    assert (first["preferencias"]["elementos"][0]["key"], first["presupuesto"]["impuesto"]["tipo"]) == (
        "isla_cocina",
        7,
    )
    assert ("JSON" in broken["error"], "tipoReforma" in unknown["error"], "objeto" in no_object["error"]) == (True,) * 3


def test_quote_writes_one_budget_as_a_file(firm, vocabulary, tmp_path, capfdbinary):
    (tmp_path / "in").write_text(GOOD)
    call_command("quote", str(tmp_path / "in"), firm="prueba", format="pdf")
    assert capfdbinary.readouterr().out.startswith(b"%PDF")


def test_quote_names_a_firm_that_does_not_exist(db):
    with pytest.raises(CommandError, match="«nadie»"):
        call_command("quote", firm="nadie")


@pytest.mark.django_db(transaction=True)
def test_setup_is_safe_to_repeat():
    call_command("setup", stdout=StringIO())
    CatalogItem._base_manager.update(precio=7)
    call_command("setup", stdout=StringIO())
    assert set(CatalogItem._base_manager.values_list("firm__slug", "precio")) == {("demo", 7)}


def test_the_demo_adds_its_samples_once_and_keeps_a_changed_password(firm, vocabulary):
    add_sample_leads(firm)
    add_sample_leads(firm)
    assert [lead.quote.total > 0 for lead in Lead.objects.all()] == [True] * 8
    assert demo_password(firm) == demo_password(firm) is not None
    user = firm.members.get().user
    user.set_password("otra-distinta")
    user.save()
    assert demo_password(firm) is None
