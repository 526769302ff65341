from urllib.parse import urlsplit

from icalendar import Calendar

from tests.qa_service.alerts.office import contract, day


def events(office, feed):
    reply = office.team.nobody.get(urlsplit(feed["url"]).path)
    if reply.status_code == 404:
        return None
    assert "sixty" not in reply.text
    return [
        (str(each.decoded("dtstart")), each["summary"]) for each in Calendar.from_ical(reply.content).walk("VEVENT")
    ]


def test_a_feed_has_what_its_maker_may_now_see_until_it_is_revoked(office):
    mine, everything = (office.eli.send_json("/alerts/feeds", only_mine=each) for each in (True, False))
    assert mine["url"].startswith("https://contracts.example.com/calendar/")
    assert events(office, mine) == []
    office.eli.put(f"/documents/{office.alder}/follow").raise_for_status()
    assert events(office, mine) == [
        (day(40), "Last day to give notice: Alder, Inc. – Supply Agreement"),
        (day(100), "Term ends, then renews: Alder, Inc. – Supply Agreement"),
    ]
    assert events(office, everything)[2:] == [
        (day(340), "Last day to take up the option to renew: Cedar, Inc. – Supply Agreement"),
        (day(400), "Term ends: Cedar, Inc. – Supply Agreement"),
        (day(0), "Contracts whose dates could not be worked out: 1"),
    ]
    token = mine["url"].split("/")[-2]
    assert token not in office.eli.get("/alerts/feeds").text + str(office.sql("SELECT * FROM calendar_feed"))
    assert office.team.client(token).get("/documents").status_code == 401

    assert office.dana.delete(f"/alerts/feeds/{mine['id']}").status_code == 404
    office.eli.delete(f"/alerts/feeds/{mine['id']}").raise_for_status()
    assert events(office, mine) is None
    office.alice.patch("/users/eli", json={"disabled": True}).raise_for_status()
    assert events(office, everything) is None


def test_opening_a_link_changes_nothing(office):
    office.dana.put(f"/documents/{office.alder}/follow").raise_for_status()
    feed = urlsplit(office.dana.send_json("/alerts/feeds")["url"]).path
    tables = ["audit_event", "acknowledgement", "alert_follow", "alert_recipient", "alert_delivery", "calendar_feed"]
    before = [office.sql(f"SELECT * FROM {each}") for each in tables]
    for link in ("/app/alerts", f"/app/contracts/{office.alder}", feed):
        office.dana.get(link).raise_for_status()
    assert [office.sql(f"SELECT * FROM {each}") for each in tables] == before


def test_when_a_collection_is_merged_into_another_its_follower_goes_on_and_its_feed_ends(office):
    for name in ("old", "new"):
        office.alice.send_json("/collections", name=name)
    added = office.alice.add("w.txt", contract("Willow", 30), collection="old")
    feed = office.alice.send_json("/alerts/feeds", collection="old", only_mine=False)
    office.alice.patch("/alerts/preferences", json={"collections": ["old"]}).raise_for_status()
    office.alice.delete("/collections/old", params={"move_to": "new"}).raise_for_status()
    try:
        assert events(office, feed) is None
        assert len(office.mail()) == 1
    finally:
        office.alice.delete(f"/documents/{added}")
