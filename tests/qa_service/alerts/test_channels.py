"""Each way of sending, against a real server."""

import logging

import pytest
from apprise.plugins.slack import NotifySlack
from selectolax.lexbor import LexborHTMLParser
from standardwebhooks import Webhook

from tests.qa_service.alerts.receivers import http_receiver, self_signed, smtp_server
from tests.qa_service.register.registering import correct

SECRET = "hunter2Secret"
SLACK = f"https://hooks.slack.com/services/T0/B0/{SECRET}"
MARKUP = "<!channel> <at>All</at> [Pay](https://pay.example) *<u>@here =?utf-8?q?=0ABcc?="


def add_channel(office, name, kind, address, **more):
    return office.alice.send_json(
        "/alerts/channels", name=name, kind=kind, address=address, collections=["sales"], **more
    )


def try_it(office, path):
    return office.alice.send_json(f"/alerts/{path}/test")


@pytest.fixture
def tls(tmp_path):
    return self_signed(tmp_path / "loopback.pem"), str(tmp_path / "loopback.pem")


def test_a_webhook_is_signed_and_has_only_its_collections(office, receiver):
    key = add_channel(office, "#Legal Team", "webhook", f"http://{receiver.host}/in/{SECRET}")["signing_key"]
    receiver.status = 307
    assert office.round().failed == 1
    receiver.status = 200
    office.round(minute=1)
    redirected, taken = receiver.posts
    message = Webhook(key).verify(taken.body, dict(taken.headers))
    assert message["id"] == taken.headers["webhook-id"] == redirected.headers["webhook-id"]
    assert [(each["document_id"], each["kind"]) for each in message["alerts"]] == [(office.alder, "notice")]
    assert [each["document_id"] for each in message["digest"]["undated"]] == [office.hazel]
    assert b"Nightjar" not in taken.body
    [event] = [each for each in office.alice.get("/audit?limit=1000").json()["events"] if message["id"] in str(each)]
    assert (event["kind"], event["payload"]["to"]) == ("alert.sent", "legal-team")

    office.alice.patch("/alerts/channels/legal-team", json={"collections": ["secret"]}).raise_for_status()
    office.round(1)
    assert {each["document_id"] for each in receiver.posts[-1].json["alerts"]} == {office.nightjar}


def test_a_contracts_words_stay_text_everywhere(office, add, receiver, tls, monkeypatch):
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{receiver.host}")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", tls[1])
    correct(office.alice, add("Maple", 5), "title", MARKUP)
    with http_receiver(tls[0]) as teams:
        add_channel(office, "slack", "slack", SLACK, digest=False)
        add_channel(office, "teams", "teams", f"workflows://{teams.host}/flow/{SECRET}", digest=False)
        add_channel(office, "mailbox", "email", "legal@example.com", digest=False)
        assert office.round().sent == 3

    mail = office.mailbox.take()["legal"]
    html = LexborHTMLParser(mail.html)
    assert MARKUP in html.text()
    assert {each.attributes["href"].split("/")[2] for each in html.css("a")} == {"contracts.example.com"}
    assert (html.css("u, at"), "Bcc" in mail.headers, "=0ABcc" in mail.subject) == ([], False, True)

    [slack] = receiver.posts[0].json["attachments"]
    card = teams.posts[0].json["attachments"][0]["content"]
    assert (receiver.posts[0].path, f"sig={SECRET}" in teams.posts[0].path) == (f"/T0/B0/{SECRET}", True)
    assert "entities" not in card["msteams"]
    assert "<https://contracts.example.com/app/contracts/" in slack["text"]
    for words in (slack["title"], slack["text"], *(each["text"] for each in card["body"])):
        assert "Maple" in words
        assert not [each for each in ("<!", "<at>", "[Pay]", "//pay.example", "@here", "<u>") if each in words]


def test_mail_needs_a_trusted_certificate_and_no_secret_is_shown_or_logged(office, receiver, tls, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "qa_service")
    password, replies = f"%41 {SECRET}@:/", []
    with smtp_server(tls[0], password) as secure:

        def sent_with(**changes):
            setting = secure.setting | {"username": "mailer@example.com"} | changes
            replies.append(office.alice.put("/alerts/mail-server", json=setting).raise_for_status().text)
            return try_it(office, "people/dana")

        assert "CERTIFICATE_VERIFY_FAILED" in sent_with(password=password)["error"]
        monkeypatch.setenv("SSL_CERT_FILE", tls[1])
        assert sent_with()["state"] == "sent", "the password is kept"
        assert "530" in sent_with(username="other")["error"], "but not for another user or server"
        assert "535" in sent_with(password="wrong")["error"]
        monkeypatch.setenv("PINCITE_SMTP_PASSWORD", password)
        assert sent_with(username="other")["state"] == "sent"
        assert len(secure.mails) == 2

    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{receiver.host}")
    receiver.status = 404
    add_channel(office, "slack", "slack", SLACK)
    add_channel(office, "hook", "webhook", f"http://user:{SECRET}@{receiver.host}/{SECRET}")
    assert all("404" in try_it(office, f"channels/{name}")["error"] for name in ("slack", "hook"))
    assert office.round().failed == 2
    for kind in ("slack", "teams", "webhook", "email"):
        wrong = {"name": "x", "kind": kind, "address": f"ftp://{receiver.host}/{SECRET}", "collections": ["sales"]}
        replies.append((reply := office.alice.post("/alerts/channels", json=wrong)).text)
        assert reply.status_code == 422
    pages = ["/alerts/channels", "/alerts/deliveries", "/app/alerts/channels", "/app/alerts", "/audit?limit=1000"]
    replies += [office.alice.get(each).raise_for_status().text for each in pages]
    assert "An alert was not delivered" in caplog.text
    assert not [each for each in (*replies, caplog.text) if SECRET in each or "whsec_" in each]


def test_a_teams_address_is_taken_as_teams_gives_it(office):
    path = "powerautomate/automations/direct/workflows/0a1b/triggers/manual/paths/invoke"
    address = f" https://a1.b2.environment.api.powerplatform.com:443/{path}?api-version=1&sp=%2Ftriggers&sig={SECRET}\n"
    assert add_channel(office, "teams", "teams", address)["address"] == "a1.b2.environment.api.powerplatform.com/…"
    office.alice.delete("/alerts/channels/teams").raise_for_status()  # nothing is ever sent there
