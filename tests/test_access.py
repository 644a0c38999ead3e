"""Every URL that the resolver knows, tried by everyone. A new one fails here until it is given an audience."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django_scopes.state import state as scopes

from interpretation.lexicon.models import LexiconEntry, SavedEdit
from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure, Expiry
from panel.team.letters import reset_url
from panel.team.models import Invitation
from plano.catalog.models import AjusteRule, CatalogItem, Recipe, Rise, TaxRule, UnitPrice, ZoneFactor
from plano.firms.models import new_token
from tests.cast import PASSWORD, signed_in, submit
from tests.offers.sent import answer, send
from tests.privacy.customer import MARK, TRACES, deals_with
from voice.offers.agreements import agree_by_hand

AUDIENCES = {
    "public": """
        home health session schema api-docs admin:login panel:login panel:logout team:reset portal:try
        portal:result-schema funnel:form funnel:logo funnel:api-firm funnel:api-leads call:api-dictation""",
    "token": """
        funnel:thanks funnel:api-lead funnel:api-photos call:page call:api-call call:api-turns call:api-audio
        call:api-hang-up call:api-withdrawal offers:page offers:figures offers:seen offers:pdf changes:qualities
        offers:withdraw offers:agreed-pdf offers:photo
        changes:request team:join team:reset-confirm""",
    "key": "portal:interpret portal:validate portal:resolve call:retell",
    "member": """
        panel:leads panel:new-lead panel:lead panel:lead-status panel:lead-reprice panel:lead-photo
        panel:lead-document panel:lead-client panel:lead-rooms panel:lead-terms panel:lead-duplicate
        panel:concepto-add panel:concepto-search panel:concepto-edit panel:concepto-act panel:concepto-cell
        panel:concepto-removed panel:concepto-selection panel:concepto-recipe panel:lead-chapter panel:lead-undo
        panel:lead-history panel:lead-meanings panel:lead-photos panel:lead-photo-change panel:earlier-clients
        panel:lead-tax panel:lead-extent panel:job-change panel:job-add panel:job-search
        takeoffs:load takeoffs:settle takeoffs:search
        panel-changes:qualities panel-changes:changes panel-changes:decide panel-changes:ticked
        panel:items panel:item-add panel:item panel:works panel:work panel:recipes panel:recipe-add panel:recipe
        panel:rules panel:ajuste-add panel:ajuste panel:tax-add panel:tax panel:zone-add panel:zone
        panel:zone-remove panel:undo-rise
        panel:raise-prices panel:price-history panel:minimum imports:upload imports:export imports:recipes
        sending:pipeline sending:followed-up sending:send sending:mail sending:mails sending:renew sending:document
        sending:agree sending:agreed-pdf sending:receipt sending:resend sending:dismiss
        workbench:try workbench:queue workbench:entries workbench:add workbench:edit workbench:save workbench:history
        workbench:undo workbench:file workbench:export workbench:teach workbench:reject
        panel:firm panel:script team:team team:password privacy:home privacy:keep""",
    "owner": """
        team:invite team:revoke team:remove team:allow team:password-link privacy:period privacy:search
        privacy:person privacy:export privacy:erase privacy:contracts privacy:contract""",
}
AUDIENCE_OF = {name: audience for audience, names in AUDIENCES.items() for name in names.split()}
PRICES = {"item": CatalogItem, "work": UnitPrice, "recipe": Recipe, "ajuste": AjusteRule, "tax": TaxRule}
METHODS = "get", "post"


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    parameters: tuple[str, ...]

    @property
    def audience(self):
        return AUDIENCE_OF.get(self.name, "staff" if self.name.startswith("admin:") else None)


def walk(patterns, namespace="", prefix="", parameters=()):
    for entry in patterns:
        pattern, named = prefix + str(entry.pattern), (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from walk(entry.url_patterns, inner, pattern, named)
        else:
            yield Route(f"{namespace}{entry.name or ''}", pattern, named)


def routes(*audiences):
    return [route for route in walk(get_resolver().url_patterns) if route.audience in audiences]


@pytest.fixture
def ours(firm, panel, colleague, vocabulary):
    """Fills our firm with marked rows of every kind. Gives a route's URL, on those rows."""
    lead, former = deals_with(firm, panel), submit(firm)
    answer(send(former), name=MARK)
    contract, *_ = erase_leads(firm, [former.pk], Erasure.Reason.REQUEST)
    Expiry.objects.create(firm=firm, lead=lead, due_on="2040-01-01")
    invitation, version = Invitation.objects.create(firm=firm, email=f"{MARK}@example.com"), lead.versions.first()
    User.objects.filter(pk=colleague.pk).update(first_name=MARK)
    CatalogItem.objects.update(nombre=MARK)
    # The public form offers the common trades by their names.
    for priced in (UnitPrice.objects, Recipe.objects.filter(common=False), AjusteRule.objects):
        priced.update(label=MARK)
    rows = {f"panel:{name}": model.objects.first() for name, model in PRICES.items()}
    rows |= {"panel:zone": ZoneFactor.objects.create(firm=firm, provincia="42", factor=1)}
    rows |= {
        "panel:zone-remove": rows["panel:zone"],
        "panel:undo-rise": Rise.objects.create(firm=firm, percent=1, moved={}),
    }
    rows |= {"workbench:edit": LexiconEntry.objects.get(), "workbench:undo": SavedEdit.objects.get()}
    rows |= {"team:revoke": invitation, "team:remove": colleague.member, "team:password-link": colleague.member}
    rows |= {"privacy:contract": contract, "team:allow": colleague.member}
    rows |= dict.fromkeys(["sending:resend", "sending:dismiss"], lead.mails.first())
    *_, uid, reset_token, _ = reset_url(colleague).split("/")
    tokens = {"offers": version.token, "changes": version.token, "team": invitation.token}
    agree_by_hand(version, [], colleague)
    lead.versions.filter(pk=version.pk).update(
        offer_data=version.offer_data | {"photos": [lead.photos.get().image.name]}
    )
    values = {"photo": lead.photos.get().pk, "concepto": lead.quote.conceptos.last().pk, "number": version.version}
    values |= {"asked": lead.change_requests.get().pk, "uidb64": uid, "slug": firm.slug}

    def url_of(route, **others):
        token = reset_token if "uidb64" in route.parameters else tokens.get(route.name.split(":")[0], lead.token)
        known = values | {"pk": rows.get(route.name, lead).pk, "token": token, "format": "xlsx"} | others
        return reverse(route.name, kwargs={name: known[name] for name in route.parameters})

    return url_of


@contextmanager
def no_scope():
    token = scopes.set(None)
    try:
        yield
    finally:
        scopes.reset(token)


def visit(client, method, url, **options):
    """Whatever it changes is undone, so each visit finds the same rows."""
    # Outside the test's own scope, which would hide a view that reads rows after it has left the firm's.
    with transaction.atomic(), no_scope():
        response = getattr(client, method)(url, **options)
        transaction.set_rollback(True)
    return response


def outcomes(client, among, url_of):
    """The statuses of a GET and a POST, by route."""
    return {route.name: {visit(client, method, url_of(route)).status_code for method in METHODS} for route in among}


def unexpected(statuses, allowed):
    return {name: found for name, found in statuses.items() if not found <= allowed or found == {405}}


def shows_ours(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        archive = ZipFile(BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    return any(trace.encode() in content.lower() for trace in TRACES)


def goes_to(response, name):
    return response.status_code == 302 and response.url.startswith(reverse(name))


def test_every_url_has_an_audience():
    assert [route.pattern for route in routes(None)] == []
    assert AUDIENCE_OF.keys() - {route.name for route in routes(*AUDIENCES)} == set()


def test_the_owner_reaches_every_page_and_a_colleague_all_but_the_owners(ours, panel, colleague):
    # An empty POST may be a bad request, which is the view's own answer.
    served, colleague = {200, 302, 400, 405}, signed_in(colleague)
    assert unexpected(outcomes(panel, routes("member", "owner"), ours), served) == {}
    assert unexpected(outcomes(colleague, routes("member"), ours), served) == {}
    assert unexpected(outcomes(colleague, routes("owner"), ours), {403}) == {}


def test_nobody_outside_a_firm_gets_into_the_panel(ours, client, admin_client):
    private = routes("member", "owner")
    attempts = [(method, ours(route)) for route in private for method in METHODS]
    assert [attempt for attempt in attempts if not goes_to(visit(client, *attempt), "panel:login")] == []
    assert unexpected(outcomes(admin_client, private, ours), {403}) == {}


def test_our_rows_do_not_exist_for_another_firm(ours, outsider, other_firm):
    stranger, their_lead = signed_in(outsider), submit(other_firm)
    on_a_row = [route for route in routes("member", "owner") if "pk" in route.parameters]
    assert unexpected(outcomes(stranger, on_a_row, ours), {404, 405}) == {}
    nested = [route for route in on_a_row if {"photo", "concepto", "asked", "number"} & set(route.parameters)]
    assert unexpected(outcomes(stranger, nested, lambda route: ours(route, pk=their_lead.pk)), {404, 405}) == {}
    our_item = {"articulo": CatalogItem.objects.first().pk}
    assert stranger.get(reverse("panel:concepto-add", args=[their_lead.pk]), our_item).status_code == 404


def test_nothing_of_ours_shows_on_another_firms_pages(ours, panel, outsider, other_firm):
    stranger, their_lead = signed_in(outsider), submit(other_firm)
    pages = [route for route in routes("member", "owner") if set(route.parameters) <= {"pk", "format"}]
    # A search for part of the marker, since the page repeats what was asked.
    asked = {}, {"q": MARK[:-1]}

    def showing_ours(client, **rows):
        return {
            route.name
            for route in pages
            if any(shows_ours(visit(client, "get", ours(route, **rows), data=query)) for query in asked)
        }

    assert showing_ours(stranger, pk=their_lead.pk) == set()
    assert not shows_ours(stranger.post(reverse("privacy:search"), {"contact": TRACES[1]}))
    lists = {"panel:leads", "panel:items", "imports:export", "workbench:export", "team:team", "privacy:contracts"}
    assert showing_ours(panel) >= lists


def test_only_its_own_token_opens_a_customers_page(ours, client, panel):
    guarded = routes("token")
    opened = {name for name, found in outcomes(client, guarded, ours).items() if found - {404, 405}}
    assert opened == {route.name for route in guarded}
    # Django's own reset page says in so many words that a link is no good.
    reset = next(route for route in guarded if route.name == "team:reset-confirm")
    others = [route for route in guarded if route != reset]
    assert not visit(client, "get", ours(reset, token=new_token())).context["validlink"]
    for visitor in (client, panel):
        assert unexpected(outcomes(visitor, others, lambda route: ours(route, token=new_token())), {404, 405}) == {}


def test_public_pages_show_nobodys_data(ours, client):
    responses = {(route.name, how): visit(client, how, ours(route)) for route in routes("public") for how in METHODS}
    assert [key for key, response in responses.items() if response.status_code >= 500 or shows_ours(response)] == []


def test_no_session_stands_in_for_a_key(db, client, panel, admin_client, settings):
    settings.RETELL_API_KEY = "clave"
    secret = keys.issue(ApiKey(name="Revocada"))
    keys.revoke(ApiKey.objects.all())
    for visitor in (client, panel, admin_client, Client(headers={"Authorization": f"Bearer {secret}"})):
        assert unexpected(outcomes(visitor, routes("key"), lambda route: reverse(route.name)), {401, 405}) == {}


def test_a_key_opens_its_own_addresses(db, vocabulary):
    holder = Client(headers={"Authorization": f"Bearer {keys.issue(ApiKey(name='Activa'))}"})
    for route in routes("key"):
        if route.name.startswith("portal:"):
            response = visit(holder, "post", reverse(route.name), data={}, content_type="application/json")
            # An empty object may be a bad request, which is the view's own answer.
            assert response.status_code in (200, 400, 422), route.name


def test_every_page_of_the_admin_answers_its_operator(ours, admin_client):
    staying = [route for route in routes("staff") if route.name != "admin:logout"]
    statuses = {route.pattern: visit(admin_client, "get", admin_url(route)).status_code for route in staying}
    assert {pattern: status for pattern, status in statuses.items() if status >= 500} == {}
    assert {statuses[route.pattern] for route in staying if route.name.endswith("_changelist")} == {200}


def test_a_member_changes_their_password(colleague):
    client, new = signed_in(colleague), "otra-clave-de-prueba"
    answers = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    with no_scope():
        assert "Cambia tu contraseña" in client.get(reverse("team:password")).text
        assert "Contraseña cambiada" in client.post(reverse("team:password"), answers, follow=True).text
    assert client.login(username=colleague.username, password=new)


def admin_url(route):
    values = {"shelf": "prueba" if "firmentry" in route.name else "reforma", "app_label": "leads"}
    pattern = re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]", r"\1", route.pattern)
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: values.get(found[1], "1"), pattern)


def test_the_admin_is_for_staff_alone(client, panel):
    attempts = [(method, admin_url(route)) for route in routes("staff") for method in METHODS]
    for visitor in (client, panel):
        assert [attempt for attempt in attempts if not goes_to(visit(visitor, *attempt), "admin:index")] == []


def test_staff_with_no_permission_see_no_firms_rows(ours, admin_client):
    staff = signed_in(User.objects.create_user("personal", is_staff=True))
    labels = tuple(f"admin/{config.label}/" for config in apps.get_app_configs())
    urls = [admin_url(route) for route in routes("staff") if route.pattern.startswith(labels)]
    responses = {(method, url): visit(staff, method, url) for url in urls for method in METHODS}
    assert [key for key, response in responses.items() if response.status_code == 200 or shows_ours(response)] == []
    assert shows_ours(admin_client.get(reverse("admin:leads_lead_changelist")))
