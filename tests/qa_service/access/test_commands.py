"""The real command, and real servers in processes of their own."""

import socket
import stat
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from tempfile import TemporaryFile

import httpx
import pytest

from qa_service.access import login
from qa_service.access.limits import Pace
from tests.conftest import wait_until
from tests.qa_service.access.team import NEW_PASSWORD, PASSWORD, Team
from tests.qa_service.cli.command import Pincite


@pytest.fixture
def pincite(team, tmp_path):
    return Pincite(PINCITE_URL=team.url, PINCITE_HOME=tmp_path / "home")


@pytest.fixture
def operator(team, installation, tmp_path):
    """The command at the server, with the database's address in a file."""
    (tmp_path / "database").write_text(installation[0].database_url + "\n")
    return Pincite(DATABASE_URL_FILE=tmp_path / "database", PINCITE_HOME=tmp_path / "server", PINCITE_PARSERS=1)


def typing(pincite, *arguments, lines, **options):
    with TemporaryFile("w+") as stdin:
        stdin.write("".join(f"{line}\r\n" for line in lines))
        stdin.seek(0)
        return pincite(*arguments, stdin=stdin, **options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def server(operator, log):
    port = free_port()
    process, team = (
        operator.start("serve", "--port", str(port), stdout=log, stderr=log),
        Team(f"http://127.0.0.1:{port}"),
    )

    def is_up():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return team.nobody.get("/health").is_success

    try:
        wait_until(is_up)
        yield team
    finally:
        process.terminate()
        process.wait()


def test_a_team_is_set_up_from_the_command_line(pincite, team, tmp_path, monkeypatch):
    assert "no login is needed" in pincite("login").stdout
    assert "standard input" in pincite("user", "add", "alice", exits=4).stderr
    assert "administrator" in typing(pincite, "user", "add", "Alice", lines=[PASSWORD]).stdout
    [saved] = (tmp_path / "home" / "logins").iterdir()
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600

    pincite("user", "add", "robot", "--no-password")
    assert "Made the collection" in pincite("role", "set", "robot", "legal", "reader").stderr
    [held] = pincite.json("role", "list")["roles"]
    assert held == {"collection": "legal", "user": "robot", "role": "reader", "group": None}
    (tmp_path / "key").write_text(pincite("key", "add", "sync", "--user", "robot").stdout)
    robot = pincite.with_(PINCITE_API_KEY_FILE=tmp_path / "key")
    assert robot("login").stdout == "Signed in as robot: reader in legal.\n"
    pincite("key", "revoke", pincite("key", "list").stdout.split()[-1])
    assert "revoked" in robot("list", exits=4).stderr
    pincite("user", "set", "robot", "--disable")
    assert "keys only, disabled" in pincite("user", "list").stdout

    typing(pincite, "user", "password", lines=[PASSWORD, NEW_PASSWORD])
    assert pincite.json("login")["name"] == "alice"
    with monkeypatch.context() as others_are_guessing:
        others_are_guessing.setattr(login, "AT_A_NAME", Pace(0, timedelta(hours=1)))
        typing(pincite, "login", "alice", lines=[NEW_PASSWORD])
    alice = team.logged_in("alice", NEW_PASSWORD)
    assert len(alice.get("/keys").json()["keys"]) == 2  # the first login's key went with the second
    other_address = pincite.with_(PINCITE_URL=team.url.replace("127.0.0.1", "localhost"))
    assert "Sign in first" in other_address("list", exits=4).stderr
    pincite("logout")
    assert len(alice.get("/keys").json()["keys"]) == 1
    assert not saved.exists()


def test_a_command_waits_out_the_rate_limit(pincite, alice, installation, sql, monkeypatch):
    monkeypatch.setattr(installation[0].settings, "rate_limit", 1)
    alice.get("/me")
    sql("UPDATE rate_count SET resets_at = now() + interval '2 seconds'")
    assert pincite.with_(PINCITE_API_KEY=alice.key).json("login")["name"] == "alice"


def test_a_forgotten_password_is_replaced_at_the_server(operator, team, alice):
    typing(operator, "user", "rescue", "alice", lines=[NEW_PASSWORD])
    assert team.logged_in("alice", NEW_PASSWORD).get("/me").json()["is_admin"]


def test_with_no_user_the_server_refuses_any_address_but_loopback(operator):
    assert "pincite user add" in operator("serve", "--host", "0.0.0.0", "--port", str(free_port()), exits=4).stderr


def test_servers_share_sessions_and_limits_and_log_no_secret(operator, installation, team, sql, tmp_path, monkeypatch):
    """As compose.yaml starts it. The tests' own server is the second one."""
    monkeypatch.setattr(installation[0].settings, "rate_limit", 4)
    operator = operator.with_(PINCITE_ADMIN="admin", PINCITE_RATE_LIMIT=4, PINCITE_LOG_LEVEL="debug")
    with ExitStack() as stack:
        first = stack.enter_context(server(operator, stack.enter_context((tmp_path / "log").open("w"))))
        handed = tmp_path / "server" / "admin-password"
        password = handed.read_text().strip()
        assert stat.S_IMODE(handed.stat().st_mode) == 0o600
        assert first.nobody.get("/documents").status_code == 401

        key, token = first.logged_in("admin", password).key, first.browser("admin", password).cookies["pincite_session"]
        clients = [first.client(key), team.client(Cookie=f"pincite_session={token}")] * 3
        assert [client.get("/me").status_code for client in clients] == [200] * 4 + [429] * 2
        guess = {"name": "admin", "password": NEW_PASSWORD}
        assert first.client().post("/login", json=guess).status_code == 401
        sql("UPDATE rate_count SET resets_at = resets_at + interval '1 hour' WHERE resets_at > now()")
        assert team.client().post("/login", json=guess).status_code == 429
        assert first.nobody.post("/login", json={**guess, "name": 5}).status_code == 422
    log = (tmp_path / "log").read_text()
    assert "A login from 127.0.0.1 failed" in log
    assert not [secret for secret in (password, key, token, NEW_PASSWORD) if secret in log]
