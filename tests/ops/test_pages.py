from io import BytesIO

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import (
    sign_in,
)
from tests.cast import PASSWORD


def test_health_follows_the_database(db, client):
    def broken(*query):
        raise OperationalError

    assert client.get("/salud/").status_code == 200
    with connection.execute_wrapper(broken):
        assert client.get("/salud/").status_code == 503


@pytest.mark.parametrize("path", ["/api/docs/", "/admin/login/", "/panel/entrar/", "/no-existe/"])
def test_the_policy_allows_nothing_inline(db, client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/api/docs/", "/admin/login/", "/panel/entrar/", "/no-existe/"])
def test_every_page_has_the_icon(db, client, path):
    assert '<link rel="icon" href="/static/plano/icon.svg">' in client.get(path).text


def test_the_icon_is_where_a_browser_looks_for_that_of_a_pdf(client):
    assert Image.open(BytesIO(client.get("/favicon.ico").getvalue())).format == "ICO"


@pytest.mark.browser
def test_the_api_docs_work_under_the_policy(new_page):
    page = new_page()
    page.goto("/api/docs/")
    page.get_by_text("El JSON Schema").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")


@pytest.mark.browser
def test_the_admin_works_under_the_policy(new_page, lead):
    page = new_page()
    page.goto("/admin/")
    sign_in(page, User.objects.create_superuser("operador", password=PASSWORD))
    lists = [
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist") for model in admin.site._registry
    ]
    forms = ["/admin/auth/user/add/", "/admin/auth/group/add/", "/admin/catalog/recipe/add/", "/admin/firms/firm/add/"]
    for path in [*lists, *forms, f"/admin/leads/lead/{lead.pk}/change/"]:
        assert page.goto(path).ok, path
        expect(page).to_have_url(path)
