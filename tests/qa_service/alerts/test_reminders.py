"""Who is told of what, and when."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from qa_service.alerts import rounds
from qa_service.register.deadlines.diary import owner_keys, person_key
from qa_service.worker import working_in_background
from tests.conftest import serving, wait_until
from tests.qa_service.access.team import Team, own_installation
from tests.qa_service.alerts.office import RENEWS, Office, contract, day
from tests.qa_service.register.registering import correct


def follow(person, *contracts, **preferences):
    for each in contracts:
        person.put(f"/documents/{each}/follow").raise_for_status()
    person.patch("/alerts/preferences", json=preferences).raise_for_status()


def acknowledge(person, document_id, kind, ahead, **more):
    return person.post(f"/documents/{document_id}/acknowledgements", json={"kind": kind, "day": day(ahead), **more})


@pytest.mark.parametrize(
    ("owner", "person"),
    [
        ("Dana Reyes", "dana.reyes"),
        ("REYES, Dana", "Dana Reyes"),
        ("Eli and Dana", "dana"),
        ("Eli; Dana", "eli"),
        ("D. R. <Dana@Example.com>", "dana@example.com"),
    ],
)
def test_an_owner_is_known_however_the_name_is_typed(owner, person):
    assert person_key(person) in owner_keys(owner)
    assert person_key("Dana Smith") not in owner_keys(owner)


def test_a_follower_is_told_at_each_lead_time_then_weekly_and_on_the_day(office):
    follow(office.eli, office.alder, lead_days=[30, 10])
    told = {ahead: office.mail(ahead) for ahead in (0, 9, 10, 11, 29, 30, 31, 36, 37, 39, 40, 41)}
    assert [ahead for ahead, mails in told.items() if mails] == [10, 30, 37, 40]
    [(name, mail)] = told[10].items()
    assert (name, mail.subject) == ("eli", "Last day to give notice (in 30 days): Alder, Inc. – Supply Agreement")
    assert f'href="https://contracts.example.com/app/contracts/{office.alder}"' in mail.html
    assert all(words in mail.plain for words in ("sixty (60) days", "https://contracts.example.com/app/alerts"))
    assert "(today)" in told[40]["eli"].subject


def test_an_acknowledgement_stops_everyones_reminders_of_that_day_only(office, add):
    maple = add("Maple", 70, RENEWS)
    correct(office.alice, maple, "owner", "Elias Brandt")
    office.alice.patch("/alerts/people/eli", json={"owner_names": ["Brandt, Elias"]}).raise_for_status()
    follow(office.dana, maple)
    follow(office.eli, office.alder, lead_days=[14])
    follow(office.dana, lead_days=[14])
    assert office.mail(hour=6) == {}
    assert set(office.mail()) == {"dana", "eli"}, "it was added inside its lead time"

    assert acknowledge(office.eli, office.alder, "notice", 40).status_code == 403
    agent = office.team.client(office.dana.key, **{"Pincite-Agent": "helper"})
    assert acknowledge(agent, maple, "notice", 10).status_code == 403
    assert acknowledge(office.eli, maple, "notice", 11).status_code == 409
    acknowledge(office.eli, maple, "notice", 10, note="We renew.").raise_for_status()
    assert acknowledge(office.dana, maple, "notice", 10).json()["acknowledged"]["by"] == "eli"
    acknowledge(office.eli, maple, "notice", 10, note="We renew.").raise_for_status()
    late = acknowledge(office.dana, maple, "notice", 10, note="We cancel.")
    assert late.status_code == 409
    assert all(words in late.json()["detail"] for words in ("not saved", "eli", "We renew."))
    assert office.mail(3) == {}
    [done] = office.dana.get("/alerts", params={"which": "acknowledged"}).json()["alerts"]
    assert done["acknowledged"]["note"] == "We renew."

    correct(office.alice, maple, "renewal_notice", "62 days")
    assert "(in 4 days)" in office.mail(4)["dana"].subject
    acknowledge(office.dana, maple, "notice", 8).raise_for_status()
    assert office.mail(8) == {}
    office.dana.delete(f"/documents/{maple}/acknowledgements/notice/{day(8)}").raise_for_status()
    assert "(today)" in office.mail(8, hour=10)["dana"].subject


def test_a_renewal_brings_its_own_dates_and_an_option_is_called_one(office):
    follow(office.dana, office.alder, lead_days=[30])
    for kind, ahead in (("notice", 40), ("end", 100)):
        acknowledge(office.dana, office.alder, kind, ahead).raise_for_status()
    assert office.mail(90) == office.mail(200) == {}
    assert "Last day to give notice" in office.mail(380)["dana"].subject
    option, end = office.dana.get(f"/documents/{office.cedar}/alerts").json()["alerts"]
    assert (option["kind"], option["day"], end["what"]) == ("option", day(340), "Term ends")


def test_after_an_outage_one_message_has_everything_even_what_has_passed(office):
    follow(office.alice, follows_all=True)
    assert "and 2 more dates" in office.mail()["alice"].subject
    mail = office.mail(27)["alice"]
    assert mail.subject.startswith("Last day to give notice (passed 7 days ago): Nightjar")
    assert "in 13 days" in mail.plain
    assert "passed" not in office.mail(33)["alice"].plain


def test_only_an_urgent_date_is_worth_a_second_message_in_a_day(office, add):
    follow(office.dana, office.alder)
    assert set(office.mail()) == {"dana"}
    follow(office.dana, add("Maple", 25))
    assert office.mail(hour=10) == {}
    follow(office.dana, add("Rowan", 3))
    mail = office.mail(hour=11)["dana"]
    assert [name in mail.plain for name in ("Rowan", "Maple", "Alder")] == [True, True, False]


def test_a_failure_is_shown_and_retried_and_holds_nobody_else_up(office):
    follow(office.dana, office.alder)
    follow(office.eli, office.alder)
    office.mailbox.refused.add("dana@example.com")
    assert set(office.mail()) == {"eli"}
    [failed] = office.dana.get("/alerts/deliveries").json()["deliveries"]
    assert (failed["state"], failed["tries"]) == ("waiting", 1)
    assert "451" in failed["error"]
    assert "451" in office.dana.get("/app/alerts").text
    assert (office.round(minute=1).failed, office.round(minute=2).failed) == (1, 0)

    office.mailbox.refused.clear()
    assert office.mail(minute=6)["dana"].headers["X-Pincite-Message"] == failed["id"]
    assert office.mail(hour=12) == {}

    office.mailbox.refused.add("dana@example.com")
    for ahead in (10, 11, 26):
        office.mail(ahead)
    office.mailbox.refused.clear()
    assert "and 1 more date" in office.mail(27)["dana"].subject
    states = [each["state"] for each in office.dana.get("/alerts/deliveries").json()["deliveries"]]
    assert states == ["sent", "failed", "failed", "failed", "sent"]


def test_workers_at_once_send_once(office):
    for person in (office.alice, office.dana, office.eli):
        follow(person, office.alder)
    with ThreadPoolExecutor(4) as workers:
        assert sum(each.sent for each in workers.map(office.round, [0] * 4)) == 3
    assert len(office.mailbox.take()) == 3


@pytest.mark.parametrize(("step", "arrives"), [("_send", 0), ("_mark_told", 1)])
def test_a_crash_loses_nothing_and_a_repeat_has_the_same_id(office, monkeypatch, step, arrives):
    def die(*_):
        raise SystemExit

    follow(office.dana, office.alder)
    with monkeypatch.context() as patch:
        patch.setattr(rounds._Round, step, die)
        with pytest.raises(SystemExit):
            office.round()
    first = office.mailbox.take()
    assert len(first) == arrives
    assert office.mail(minute=1) == {}, "the worker may only be slow"
    office.sql("UPDATE alert_recipient SET held_until = now()")
    again = office.mail(1)["dana"].headers["X-Pincite-Message"]
    assert [each.headers["X-Pincite-Message"] for each in first.values()] == [again] * arrives
    assert office.mail(1, hour=12) == {}


def test_what_a_message_holds_is_decided_when_it_is_sent(office, add):
    ended, deleted, draft = add("Maple", 20), add("Rowan", 21), add("Willow", 22)
    office.team.give("dana", secret="reader")
    follow(office.dana, office.alder, office.nightjar, ended, deleted, draft)
    follow(office.eli, office.alder)
    office.mailbox.refused.update({"dana@example.com", "eli@example.com"})
    assert office.round().failed == 2

    office.alice.put("/roles", json={"user": "dana", "collection": "secret", "role": None}).raise_for_status()
    office.alice.put(f"/documents/{ended}/status", json={"status": "ended"}).raise_for_status()
    office.alice.put(f"/documents/{draft}/status", json={"status": "draft"}).raise_for_status()
    office.alice.delete(f"/documents/{deleted}").raise_for_status()
    office.alice.patch("/users/eli", json={"disabled": True}).raise_for_status()
    office.mailbox.refused.clear()
    [(name, mail)] = office.mail(hour=9).items()
    assert (name, mail.subject) == ("dana", "Last day to give notice (in 40 days): Alder, Inc. – Supply Agreement")
    assert not [each for each in ("Nightjar", "Maple", "Rowan", "Willow") if each in mail.html]
    for table in ("alert_follow", "alert_reminder", "diary_date", "diary_entry"):
        assert office.sql(f"SELECT 1 FROM {table} WHERE document_id = '{deleted}'") == []

    office.alice.put(f"/documents/{draft}/status", json={"status": "signed"}).raise_for_status()
    assert "Willow" in office.mail(1)["dana"].subject, "it was dropped from a message, and so never told"


def test_following_an_amendment_follows_its_agreement(office, add):
    amendment = add("Maple", None, "Fees. Invoices are payable within twenty (20) days of receipt.")
    follow(office.dana, amendment)
    office.alice.put(f"/documents/{amendment}/links/{office.alder}", json={"relation": "amends"}).raise_for_status()
    assert "Alder" in office.mail()["dana"].subject
    stopped = office.dana.delete(f"/documents/{amendment}/follow").json()
    assert (stopped["document_id"], stopped["following"]) == (office.alder, False)


def test_the_digest_comes_weekly_with_flags_unknown_dates_and_what_nobody_watches(office):
    office.dana.send_json(f"/documents/{office.hazel}/analyze", playbook="vendor", perspective="Customer")
    follow(office.dana, collections=["sales"], digest=True, lead_days=[0])
    follow(office.alice, digest=True)
    mails = office.mail()
    coming, flagged, undated = (part.partition("</h3>") for part in mails["dana"].html.split("<h3>")[1:])
    assert (coming[0], "Alder" in coming[2], "Nightjar" in mails["dana"].html) == ("The next 90 days", True, False)
    assert (flagged[0], "Hazel" in flagged[2]) == ("Open flags", True)
    assert (undated[0], "No end date" in undated[2]) == ("Contracts whose dates are unknown", True)
    assert ["nobody is told" in mails["alice"].plain, "Nightjar" in mails["alice"].plain] == [True, True]
    assert "Alder" not in mails["alice"].plain
    assert sum("dana" in office.mail(ahead) for ahead in range(1, 8)) == 1


def test_a_saved_question_tells_of_a_change_once(office, add):
    asked, oak = "Which contracts renew automatically?", add("Oakhurst", 600)
    saved = office.eli.send_json("/alerts/questions", question=asked)
    assert (saved["contracts"], office.eli.send_json("/alerts/questions", question=asked)["id"]) == (1, saved["id"])
    grouped = {"want": "grouping", "by": "auto_renewal"}
    office.dana.send_json("/alerts/questions", plan=grouped)
    office.alice.send_json("/alerts/questions", question="When does the Oakhurst agreement expire?", collection="sales")
    assert office.eli.post("/alerts/questions", json={"plan": {"want": "flags"}}).status_code == 422
    assert office.mail(1) == {}

    maple = add("Maple", 300, RENEWS)
    mails = office.mail(2)
    assert (set(mails), mails["eli"].subject) == ({"dana", "eli"}, f"The answer has changed: {asked}")
    assert "Now in it: Maple" in mails["eli"].plain
    assert "figures are different" in mails["dana"].plain
    assert office.mail(3) == {}

    office.alice.delete(f"/documents/{maple}").raise_for_status()
    correct(office.alice, oak, "expiry_date", day(500))
    mails = office.mail(4)
    assert ("No longer in it: 1 contract." in mails["eli"].plain, "Maple" in mails["eli"].html) == (True, False)
    assert "Says something else: Oakhurst" in mails["alice"].plain
    assert office.dana.delete(f"/alerts/questions/{saved['id']}").status_code == 404
    office.eli.delete(f"/alerts/questions/{saved['id']}").raise_for_status()


def test_with_no_users_the_owner_hears_of_everything_and_the_first_user_takes_over(office, runtime, postgres):
    with own_installation(runtime, postgres) as own, serving(own) as api:
        alone = Office(own, office.mailbox)
        api.add("a.txt", contract("Alder", 20))
        api.put("/alerts/mail-server", json=office.mailbox.setting).raise_for_status()
        api.patch("/alerts/people/local", json={"email": "Me <me@example.com>"}).raise_for_status()
        feed = api.send_json("/alerts/feeds")["url"]
        own.settings.send_alerts = False
        assert (alone.mail(), api.post("/alerts/send").status_code) == ({}, 409)
        own.settings.send_alerts = True
        assert api.send_json("/alerts/send") == {"sent": 1, "failed": 0}
        assert set(office.mailbox.take()) == {"me"}

        team = Team(api.base_url)
        assert team.first().get("/alerts/preferences").json()["email"] == "me@example.com"
        assert "Alder" in team.nobody.get(feed).text
        assert alone.mail(hour=23) == {}
        assert set(alone.mail(6)) == {"me"}


def test_a_worker_sends_what_is_owed_without_being_asked(office, monkeypatch):
    monkeypatch.setattr(rounds, "_ROUND_SECONDS", 0.1)
    monkeypatch.setattr(office.runtime.settings, "alert_hour", 0)
    follow(office.dana, office.alder)
    with working_in_background(office.runtime):
        wait_until(lambda: office.sql("SELECT 1 FROM alert_delivery WHERE state = 'sent'"))
    assert len(office.mailbox.take()) == 1
