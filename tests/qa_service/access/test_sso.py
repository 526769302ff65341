"""Single sign-on, against a real provider."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from qa_service.access.setup import make_first_admin, require_user_beyond_loopback
from qa_service.access.sso.claims import groups_in, name_in
from qa_service.access.sso.provider import Proofs, provider_of
from qa_service.access.sso.rechecking import recheck
from qa_service.access.sso.signing_in import turn_on
from qa_service.errors import Forbidden, SetupError
from qa_service.settings import DISCOVERY_PATH, Settings
from tests.qa_service.access.provider import CALLBACK, running_provider
from tests.qa_service.access.team import PASSWORD
from tests.qa_service.cli.command import Pincite

CLIENT = {"oidc_client_id": "pincite", "oidc_client_secret": "s"}


@pytest.fixture(scope="module")
def _provider():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def provider(_provider, team, installation, sql, monkeypatch):
    """Set up, but not yet turned on."""
    for name, value in _provider.register(team.url).items():
        monkeypatch.setattr(installation[0].settings, name, value)
    yield _provider
    _provider.alter, _provider.is_down = {}, False
    sql("DELETE FROM sso_provider; DELETE FROM sso_group_role")


class Company:
    def __init__(self, team, provider, runtime, sql):
        self.team, self.provider, self.runtime, self.sql = team, provider, runtime, sql
        turn_on(runtime)
        self.admin = self.hire("root", "it")
        self.map("lawyers", "legal", "reviewer")

    def attempt(self, subject, **form):
        browser = self.team.client()
        reply = browser.get(self.provider.authorize(browser, subject, **form))
        browser.headers["Origin"] = self.team.url
        return browser, reply

    def hire(self, subject, *groups, **claims):
        self.provider.employ(subject, groups=groups, **claims)
        browser, reply = self.attempt(subject)
        assert reply.status_code == 303, reply.text
        return browser

    def map(self, group, collection, role):
        self.admin.put("/groups", json={"group": group, "collection": collection, "role": role}).raise_for_status()

    def give(self, user, collection, role):
        return self.admin.put("/roles", json={"user": user, "collection": collection, "role": role})

    def key_of(self, browser):
        return self.team.client(browser.send_json("/keys", label="script")["key"])

    def after(self, interval):
        times = (f"{name} = {name} - '{interval}'::interval" for name in ("asked_at", "confirmed_at", "trusted_until"))
        self.sql(f"UPDATE sso_identity SET {', '.join(times)}")
        recheck(self.runtime)


@pytest.fixture
def company(team, provider, installation, sql):
    return Company(team, provider, installation[0], sql)


def roles(client):
    return {each["collection"]: each["role"] for each in client.get("/me").raise_for_status().json()["roles"]}


def test_turning_it_on_turns_login_on_for_good(team, provider, installation, monkeypatch):
    runtime = installation[0]
    for name, value, cause in [
        ("oidc_issuer", f"{provider.url}/mistyped", "answered 404"),
        ("oidc_admin_groups", [], "Nobody could administer"),
    ]:
        with monkeypatch.context() as patch:
            patch.setattr(runtime.settings, name, value)
            with pytest.raises(SetupError, match=cause):
                turn_on(runtime)
    link = team.nobody.send_json("/login/link")["path"]  # the owner was not locked out by those

    turn_on(runtime)
    require_user_beyond_loopback(runtime, "0.0.0.0")
    provider.is_down = True
    turn_on(runtime)  # a restart does not need the provider
    assert "set-cookie" not in team.nobody.get(link).headers
    assert team.nobody.post("/users", json={"name": "eve", "password": PASSWORD}).status_code == 401

    monkeypatch.setattr(runtime.settings, "oidc_issuer", "")
    assert team.nobody.get("/documents").status_code == 401
    assert "PINCITE_ADMIN" in team.nobody.get("/app/login").text
    monkeypatch.setattr(runtime.settings, "admin", "ops")
    monkeypatch.setenv("PINCITE_ADMIN_PASSWORD", PASSWORD)
    make_first_admin(runtime)
    assert team.logged_in("ops").get("/me").json()["is_admin"]


def test_roles_follow_groups_and_mappings(company, provider, sql):
    company.map("staff", "legal", "reader")
    company.map("staff", "sales", "reader")
    dana = company.hire("dana", "staff", "lawyers", "choir")
    key = company.key_of(dana)
    assert roles(key) == {"legal": "reviewer", "sales": "reader"}
    assert dana.get("/groups").status_code == 403
    assert [each["members"] for each in company.admin.get("/groups").json()["groups"]] == [1, 1, 1]

    assert "through the group lawyers" in company.give("dana", "legal", "reader").json()["detail"]
    assert company.give("dana", "legal", None).status_code == 409
    assert company.give("dana", "sales", "admin").is_success
    company.map("choir", "hymns", "reader")
    sql("UPDATE collection SET name = 'songs' WHERE name = 'hymns'")
    provider.employ("dana", groups=["staff", "choir"])
    company.after("14 minutes")
    assert roles(key)["legal"] == "reviewer"
    company.after("2 minutes")
    assert roles(key) == {"legal": "reader", "sales": "admin", "songs": "reader"}
    company.map("choir", "songs", None)
    assert roles(dana) == {"legal": "reader", "sales": "admin"}

    assert company.admin.patch("/users/dana", json={"is_admin": True}).json()["is_admin"]
    provider.employ("dana", groups=["choir"])
    company.after("16 minutes")
    for client in (dana, key):  # what was given by hand goes too
        assert "no longer in any group" in client.get("/documents").json()["detail"]
    assert sql("SELECT FROM membership") == []
    assert "Yours are: choir" in company.attempt("dana")[1].text
    assert company.admin.patch("/users/root", json={"is_admin": False}).status_code == 409
    events = company.admin.get("/audit", params={"limit": 1000}).text
    assert "user.roles_followed" in events
    assert not [token for (token,) in sql("SELECT refresh_token FROM sso_identity") if token in events]


def test_sessions_and_keys_last_only_while_the_provider_vouches(company, provider, team, sql):
    dana = company.hire("dana", "lawyers")
    script, code = company.key_of(dana), re.search('id="code">(.*?)<', dana.post("/app/account/code").text)[1]
    terminal = team.client(team.nobody.send_json("/login/code", code=code)["key"])
    assert team.nobody.post("/login/code", json={"code": code}).status_code == 401

    provider.is_down = True
    company.after("11 hours")
    assert roles(dana) == roles(terminal) == {"legal": "reviewer"}
    company.after("2 hours")
    assert "has not confirmed you" in script.get("/me").json()["detail"]
    provider.is_down = False
    company.after("16 minutes")
    assert roles(dana) == roles(script) == {"legal": "reviewer"}

    # Neither an expired client secret nor an answer without the claim says anything about the person.
    provider.alter = {"/oauth2/token": lambda _: {"error": "invalid_client"}}
    company.after("16 minutes")
    provider.alter = {"/userinfo": lambda claims: {"sub": claims["sub"]}}
    company.after("16 minutes")
    provider.alter = {}
    assert roles(dana) == {"legal": "reviewer"}

    # A provider that rotates tokens has spent the old one, whatever fails next.
    provider.alter = {"/oauth2/token": lambda tokens: tokens | {"refresh_token": "rotated", "access_token": "wrong"}}
    company.after("16 minutes")
    provider.alter = {}
    assert set(sql("SELECT refresh_token FROM sso_identity")) == {("rotated",)}
    company.hire("dana", "lawyers")

    provider.dismiss("dana")
    company.after("16 minutes")
    assert [each.get("/me").status_code for each in (dana, terminal, script)] == [401, 401, 401]
    company.hire("dana", "lawyers")
    assert [each.get("/me").status_code for each in (dana, terminal, script)] == [401, 401, 200]
    provider.dismiss("dana")
    company.after("29 days")
    assert len(sql("SELECT FROM membership")) == 1
    company.after("2 days")
    assert sql("SELECT FROM membership") == []


def test_an_account_is_known_by_issuer_and_subject_alone(company, provider, team, installation, monkeypatch):
    admin = company.admin
    assert not admin.send_json("/users", name="dana@example.com", password=PASSWORD)["is_admin"]
    company.give("dana@example.com", "secret", "admin")
    names = {"preferred_username": "Dana@Example.com", "email": "dana@example.com", "email_verified": True}
    namesake = company.hire("1001", "lawyers", **names)
    assert (namesake.get("/me").json()["name"], roles(namesake)) == ("dana@example.com-2", {"legal": "reviewer"})
    assert company.hire("1001", "lawyers", preferred_username="root").get("/me").json()["name"] == "dana@example.com-2"
    assert company.hire("1002", "lawyers", preferred_username="local").get("/me").json()["name"] == "local-2"

    for client in (admin, namesake):
        refusal = client.put("/users/dana@example.com-2/password", json={"password": PASSWORD})
        assert "no password here" in refusal.json()["detail"]
    assert admin.post("/keys", json={"label": "theirs", "user": "dana@example.com-2"}).status_code == 403
    contract = admin.add("brightwater-amendment-1.pdf", collection="legal")
    signers = [{"name": "Dana Reyes", "user": "dana@example.com-2"}]
    assert (sent := admin.post(f"/documents/{contract}/signing", json={"signers": signers})).is_success, sent.text
    admin.patch("/users/dana@example.com-2", json={"disabled": True}).raise_for_status()
    assert "is disabled" in company.attempt("1001")[1].text

    with running_provider() as other:
        for name, value in other.register(team.url).items():
            monkeypatch.setattr(installation[0].settings, name, value)
        successor = Company(team, other, installation[0], company.sql)
        assert successor.admin.get("/me").json()["name"] == "root-2"
    assert admin.get("/me").status_code == 401


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"groups": ["<b>choir", "Lawyers"]}, "Yours are: &lt;b&gt;choir, Lawyers"),
        ({}, "names no group of yours"),
        ({"_claim_names": {"groups": "src1"}}, "too many groups"),
    ],
)
def test_someone_in_no_mapped_group_is_told_why_and_gets_no_account(company, provider, claims, cause):
    provider.employ("eve", **claims)
    browser, reply = company.attempt("eve")
    assert (reply.status_code, cause in reply.text, browser.get("/me").status_code) == (403, True, 401)
    assert [each["name"] for each in company.admin.get("/users").json()["users"]] == ["root"]


def test_only_the_browser_that_set_out_comes_back_and_only_once(company, provider, team, installation, monkeypatch):
    first, second = team.client(), team.client()
    back, other_tab = (provider.authorize(first, "root", to) for to in ("/app/deadlines?within=9d", "//example.com"))
    others = provider.authorize(second, "root")
    assert second.get(back).status_code == 401
    assert "its own words" not in second.get(CALLBACK, params={"error": "its own words", "state": "x"}).text
    # A code that was made for another browser has another nonce.
    swapped = dict(parse_qsl(urlsplit(others).query)) | {"code": dict(parse_qsl(urlsplit(other_tab).query))["code"]}
    assert "nonce" in second.get(CALLBACK, params=swapped).text
    assert second.get("/me").status_code == 401
    assert first.get(back).headers["location"] == "/app/deadlines?within=9d"
    assert first.get(back).status_code == 401
    assert first.get(provider.authorize(first, "root", "//example.com")).headers["location"] == "/app"
    assert "did not let you in" in company.attempt("root", action="deny")[1].text
    denied = second.get(f"{others}&error=access_denied&error_description=Not+assigned")
    assert "(access_denied Not assigned)" in denied.text

    provider.alter = {"/oauth2/token": lambda tokens: tokens | {"id_token": tokens["id_token"][:-8] + "AAAAAAAA"}}
    assert "bad_signature" in company.attempt("root")[1].text
    provider.employ("eve")
    provider.alter = {"/userinfo": lambda _: {"sub": "root", "groups": ["it"]}}
    assert "does not match" in company.attempt("eve")[1].text
    # Okta may give groups only there.
    provider.alter = {"/userinfo": lambda claims: claims | {"groups": ["lawyers"]}}
    assert roles(company.attempt("eve")[0]) == {"legal": "reviewer"}

    behind_tls = team.client(**{"X-Forwarded-Proto": "https"}).get("/app/login/sso")
    assert "redirect_uri=https" in behind_tls.headers["location"]
    assert re.match(r"__Host-.*HttpOnly.*Secure", behind_tls.headers["set-cookie"])
    monkeypatch.setattr(installation[0].settings, "oidc_client_secret", "expired-secret")
    refusal = company.attempt("root")[1].text
    assert "PINCITE_OIDC_CLIENT_SECRET" in refusal
    assert "expired-secret" not in refusal


def test_the_command_line_signs_in_with_a_code_and_maps_groups(company, team, tmp_path):
    pincite = Pincite(PINCITE_URL=team.url, PINCITE_HOME=tmp_path)
    (tmp_path / "code").write_text(re.search('id="code">(.*?)<', company.admin.post("/app/account/code").text)[1])
    with (tmp_path / "code").open() as typed:
        done = pincite("login", "--browser", stdin=typed)
    assert f"{team.url}/app/account/code" in done.stderr
    assert done.stdout == "Signed in as root: administrator.\n"
    assert "Nobody in it has signed in" in pincite("group", "set", "Sales team", "sales", "reader").stderr
    assert re.search(r"Sales team +sales +reader", pincite("group", "list").stdout)


def test_discovery_settles_the_issuer_and_the_scopes(provider):
    def discovered(client_id, **changes):
        provider.alter = {DISCOVERY_PATH: lambda found: found | changes}
        pasted = f" {provider.url}{DISCOVERY_PATH} "
        return provider_of(Settings(oidc_issuer=pasted, oidc_client_id=client_id, oidc_client_secret="s"))

    assert discovered("1").scopes() == "openid profile email"
    offering = discovered("2", scopes_supported=["offline_access", "groups"], issuer=f"{provider.url}/")
    asked = dict(parse_qsl(urlsplit(offering.sign_in_address("https://example.com/back", Proofs.of("secret"))).query))
    assert asked["scope"] == "openid profile email groups offline_access"
    assert Proofs.of("secret").code_verifier not in asked.values()
    with pytest.raises(SetupError, match=r"\{tenantid\}.*not `common`"):
        discovered("3", issuer=f"{provider.url}/{{tenantid}}/v2.0").discover()


def test_half_of_the_settings_or_plain_http_will_not_do():
    with pytest.raises(SetupError, match="needs PINCITE_OIDC_ISSUER"):
        Settings(**CLIENT)
    with pytest.raises(ValueError, match="https://"):
        Settings(oidc_issuer="http://sso.example.com", **CLIENT)
    given = Settings(oidc_issuer="https://sso.example.com/", oidc_admin_groups="IT staff, /ops,", **CLIENT)
    assert (given.oidc_issuer, given.oidc_admin_groups) == ("https://sso.example.com", ["IT staff", "/ops"])


def test_claims_are_read_in_each_providers_form():
    assert groups_in({"hd": "example.com"}, "hd") == ["example.com"]
    assert groups_in({"realm_access": {"roles": ["b", "a", 7, "x\0"]}}, "realm_access.roles") == ["a", "b"]
    assert groups_in({"https://example.com/groups": ["/a/b"]}, "https://example.com/groups") == ["/a/b"]
    assert groups_in({"hasgroups": True}, "roles") is None
    with pytest.raises(Forbidden, match="too many groups"):
        groups_in({"hasgroups": True}, "groups")
    assert name_in({"preferred_username": "山田", "name": "Zoë O'Neil (agent of bob)"}) == "zoe.o.neil.agent.of.bob"
