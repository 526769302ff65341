import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.qa_service.access.team import NEW_PASSWORD, PASSWORD


def log_in(team, name, password):
    return team.nobody.post("/login", json={"name": name, "password": password})


def test_the_first_user_turns_login_on_and_keeps_the_contracts(team):
    team.nobody.add("lease.txt", "The rent is due monthly.")
    me = team.nobody.get("/me").json()
    assert me == {"name": "local", "is_admin": True, "login": False, "single_sign_on": False, "roles": []}
    assert team.client("a key from another server").get("/documents").json()["total"] == 1
    assert log_in(team, "alice", PASSWORD).status_code == 409
    assert team.nobody.post("/keys", json={"label": "early"}).status_code == 409
    assert team.nobody.post("/users", json={"name": "robot"}).status_code == 422

    assert team.nobody.send_json("/users", name="alice", password=PASSWORD, is_admin=False)["is_admin"]
    refused = team.nobody.get("/documents")
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert "pincite login" in refused.json()["detail"]
    assert team.logged_in("alice").get("/documents").json()["total"] == 1
    assert log_in(team, "local", PASSWORD).status_code == 401


def test_of_many_first_users_at_once_one_is_made(team):
    def add(number):
        return team.nobody.post("/users", json={"name": f"user{number}", "password": PASSWORD}).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(add, range(4))) == [201, 401, 401, 401]


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("bob", "short", "12 to 256"),
        ("bob", "x" * 300, "12 to 256"),
        ("bob", "abababababababab", "too easy"),
        ("roberta.smith", "Roberta.Smith1", "too easy"),
        ("", PASSWORD, "1 to 64"),
        ("аlice", PASSWORD, "1 to 64"),  # with a Cyrillic "а"
        ("triage (agent of alice)", PASSWORD, "1 to 64"),
        ("a/b", PASSWORD, "1 to 64"),
        ("Local", PASSWORD, "Pincite's own"),
    ],
)
def test_a_bad_name_or_password_is_refused_with_its_cause(team, name, password, cause):
    reply = team.nobody.post("/users", json={"name": name, "password": password})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
    assert password not in reply.text


def test_names_and_passwords_work_as_keyboards_type_them(team, alice):
    password = "crème brûlée à midi"
    alice.send_json("/users", name=" Maria.Lopez@example.com ", password=password)
    assert log_in(team, "MARIA.lopez@example.com ", unicodedata.normalize("NFD", password)).status_code == 201
    assert log_in(team, "maria.lopez@example.com", password.upper()).status_code == 401
    assert alice.post("/users", json={"name": "maria.LOPEZ@example.com"}).status_code == 409


def test_every_failed_login_reads_the_same(team, alice):
    team.person("bob")
    alice.patch("/users/bob", json={"disabled": True}).raise_for_status()
    alice.send_json("/users", name="robot")
    tries = [("alice", NEW_PASSWORD), ("nobody", PASSWORD), ("bob", PASSWORD), ("robot", ""), ("alice", "\0")]
    replies = {(reply.status_code, reply.text) for reply in (log_in(team, *each) for each in tries)}
    assert [status for status, _ in replies] == [401]


def test_disabling_a_user_stops_their_keys_and_sessions(team, alice):
    bob, browser = team.person("bob"), team.browser("bob")
    assert alice.patch("/users/bob", json={"disabled": True}).json()["disabled"]
    assert (bob.get("/me").status_code, browser.get("/me").status_code) == (401, 401)
    alice.patch("/users/bob", json={"disabled": False})
    assert (bob.get("/me").status_code, browser.get("/me").status_code) == (200, 401)


@pytest.mark.parametrize("change", [{"disabled": True}, {"is_admin": False}])
def test_the_last_administrator_who_can_sign_in_stays(team, alice, change):
    alice.send_json("/users", name="robot", is_admin=True)
    assert alice.patch("/users/alice", json=change).status_code == 409
    alice.send_json("/users", name="bob", password=PASSWORD, is_admin=True)
    assert alice.patch("/users/alice", json=change).status_code == 200
    assert alice.get("/users").status_code in (401, 403)


def test_ones_own_password_changes_only_with_the_current_one(team, alice):
    bob, browser = team.person("bob"), team.browser("bob")

    def change(client, name, **current):
        return client.put(f"/users/{name}/password", json={"password": NEW_PASSWORD, **current}).status_code

    assert change(bob, "bob") == change(alice, "Alice") == 422
    assert change(bob, "bob", current_password="not the right one") == 403
    assert change(bob, "alice", current_password=PASSWORD) == change(bob, "nobody") == 403
    assert change(bob, "bob", current_password=PASSWORD) == 200
    assert (log_in(team, "bob", PASSWORD).status_code, log_in(team, "bob", NEW_PASSWORD).status_code) == (401, 201)
    assert (browser.get("/me").status_code, bob.get("/me").status_code) == (401, 401)
    assert (change(alice, "bob"), change(alice, "nobody"), change(alice, "local")) == (200, 404, 404)


def test_no_secret_is_stored_or_recorded_and_each_change_is(team, alice, sql):
    start = alice.get("/audit/verify").json()["events"]
    bob, browser = team.person("bob", default="reader"), team.browser("bob")
    team.nobody.post("/login", json={"name": NEW_PASSWORD, "password": "typed in the wrong box"})
    tables = ("app_user", "api_key", "web_session", "rate_count", "audit_payload")
    stored = str([sql(f"SELECT t::text FROM {table} t") for table in tables])
    assert "$argon2id$" in stored
    assert not [each for each in (PASSWORD, NEW_PASSWORD, bob.key, *browser.cookies.values()) if each in stored]
    trail = alice.get("/audit", params={"cursor": start})
    assert "argon2" not in trail.text + alice.get("/users").text
    assert [(event["actor"], event["kind"]) for event in trail.json()["events"]] == [
        ("alice", "user.added"),
        ("alice", "role.set"),
        ("bob", "key.made"),
        ("bob", "user.signed_in"),
    ]
